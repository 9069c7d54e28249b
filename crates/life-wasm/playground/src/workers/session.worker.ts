import { serve } from "./serve.js";
import { Session } from "./session.js";

void serve(() => new Session());
