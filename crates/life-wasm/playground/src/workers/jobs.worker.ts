import { jobs } from "./jobs.js";
import { serve } from "./serve.js";

void serve(() => jobs);
