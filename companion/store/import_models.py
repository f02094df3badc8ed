"""What imports added, so that each can be undone and none is added twice."""
