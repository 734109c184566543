// Loaded first, so that Node can import the step code.
import 'tsx';
