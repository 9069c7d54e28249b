// Entry point of the worker that runs jobs.

import { jobs } from "./jobs.js";
import { serve } from "./serve.js";

void serve(() => jobs);
