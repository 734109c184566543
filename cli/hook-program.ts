// `amigos hook`, in a bundle of its own.
import { runHook } from './gate/run-hook';

void runHook();
