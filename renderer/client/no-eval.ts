import { z } from 'zod';

// Otherwise zod probes for eval, which the content security policy reports as a violation.
z.config({ jitless: true });
