"""Reading the cards in a photo. It needs the extra `photo`, so import its modules only to read."""
