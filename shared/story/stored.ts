import { z } from 'zod';

/** An object in a story's file. Fields that this version does not know are carried along, out of the types' sight. */
export function stored<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape) as unknown as z.ZodObject<Shape>;
}
