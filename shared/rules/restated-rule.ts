import type { ConditionType } from '../story/table';

/** What one condition must be for a rule to apply. */
export interface RestatedCondition {
  condition: string;
  type: ConditionType;
  /** Written like a cell. */
  is: string;
  /** Every value that a list can take, or the one range that a quantity lies in. */
  possible: string[];
  /** The wording of its Given step. Empty where another rule gives it. */
  step: string;
}

/** A claim as conditions and an outcome, or the case that a question asks about. Empty means none. */
export interface RestatedRule {
  /** The claim's id, or its text. */
  claim: string;
  /** In place of a claim and an outcome: the id or topic of the question. */
  question: string;
  /** What is being decided, such as “Refund”. */
  decides: string;
  when: RestatedCondition[];
  outcome: string;
  /** The wording of the When step. */
  action: string;
  /** The wording of the Then step. */
  step: string;
}
