// Entry point of the worker that holds the displayed pattern.

import { serve } from "./serve.js";
import { Session } from "./session.js";

void serve(() => new Session());
