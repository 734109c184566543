// `amigos hook`, in a bundle of its own.
import { runHook } from './gate-script/run-hook';

void runHook();
