import { stayAwake } from "./awake.js";
import { Live } from "./live.js";

new Live();
stayAwake();
