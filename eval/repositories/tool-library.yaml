# A neighbourhood library of tools. Its stories were used in tuning the prompts.
authorities: [docs/lending-rules.md]

files:
  docs/lending-rules.md: |
    # Lending rules

    Agreed by the committee. Where the software and this page differ, this page wins.

    ## Loans
    A loan lasts 7 days, and is due at closing time on its last day.
    A member may have at most 4 tools at once.
    Power tools are lent only to members aged 18 or over who have done the safety induction.

    ## Late returns
    Days on which the library is closed are never counted as late days.
    The late fees for one loan never exceed the tool's replacement value.
    A member who owes more than £10 cannot borrow or reserve until they have paid.

    ## Reservations
    Reservations are served strictly in the order in which they were made.
    A reserved tool is kept on the shelf for 3 opening days, then offered to the next member.
    We contact members by email only. We do not store phone numbers.
  docs/workshop-handbook.md: |
    # Workshop handbook

    ## Checking tools in
    Every returned tool is looked over by a volunteer before it goes back on the shelf.
    Blades, sanding sheets and drill bits are consumables, and members are never charged for them.

    ## Damage
    Only the workshop lead may decide that a member pays for damage.
    A member has 14 days to dispute a charge, and nothing is collected while a dispute is open.
    Photos of damage are deleted 90 days after the case is closed.
  docs/volunteer-rota.md: |
    # Volunteer rota

    We open on Tuesday, Thursday and Saturday. Two volunteers cover each opening.
    Swap with somebody directly, and write it on the board.
  features/borrowing.feature: |
    Feature: Borrow a tool

      Background:
        Given the library is open

      Scenario: A member borrows a drill
        Given Ada is a member with no loans
        When Ada borrows the "cordless drill"
        Then the "cordless drill" is due in 7 days

      Scenario: A member with an overdue tool cannot borrow
        Given Ada has an overdue "ladder"
        When Ada borrows the "cordless drill"
        Then the loan is refused with "Return your overdue tools first"
  features/returning.feature: |
    Feature: Return a tool

      Scenario: A returned tool is available at once
        Given Ada has borrowed the "ladder"
        When Ada returns the "ladder"
        Then the "ladder" is available to any member

      Scenario: The deposit is paid back on return
        Given Ada has borrowed the "tile cutter" with a deposit of £20
        When Ada returns the "tile cutter"
        Then Ada is paid back £20 at the desk
  features/renewing.feature: |
    Feature: Renew a loan at the desk

      Scenario: A renewal counts from the due date
        Given Ada's loan of the "ladder" is due on 10 March
        When Ada renews the "ladder" on 6 March
        Then the "ladder" is due on 17 March
  src/loans.py: |
    LOAN_DAYS = 7
    MAX_LOANS = 4

    def renew(loan):
        loan.due = loan.due + days(LOAN_DAYS)
        loan.save()

    def check_in(loan):
        loan.tool.status = "available"
        refund_deposit(loan)
        loan.close()

stories:
  late-fees: |
    ok so late fees, committee wants these before spring. People keep the hedge trimmer for a month and nobody chases.

    As the treasurer I want late fees added automatically so that tools come back on time
    hand tools 50p a day, power tools £2 a day. if theyre under 3 days late we let it go, over 3 days late they pay. Concession members pay half on hand tools.
    Every calendar day counts, incl. when we're shut, otherwise its too fiddly.
    Volunteers can waive a fee. Not doing card payments in this one.
  reserve-a-tool: |
    Reservations!! (from Saturday's meeting)
    A member should be able to reserve a tool thats out so they dont have to keep coming in to check. When it comes back it's held for them and nobody else can take it. we text them when its ready.
    Max 2 reservations each. They can cancel.
    Some tools we have several of (3 drills, 2 ladders).
    People who don't turn up are a pain, there should be some consequence.
    later maybe: reserving for a specific date
  renew-online: |
    As a member halfway through a job I want to renew from my phone so that I don't have to carry a ladder across town just to take it home again.

    - gives you another 7 days from the day you renew
    - hand tools can be renewed twice, power tools once
    - not if somebody's waiting for it
    - popular tools can't be renewed in summer

    Members who owe us more than £25 shouldnt be able to borrow anything, thats the existing rule, same goes here.
  damage-charge: |
    Damage. See the workshop handbook for how we do it on paper today.

    When a volunteer finds damage at check in they take a photo, pick minor or major, and the member is charged straight away by that volunteer. As the workshop lead I want this recorded so that repairs stop coming out of the biscuit money.
    minor damage on a tool worth under £50 = no charge. minor on a tool worth over £50 = £10. Major = replacement value, less something for age.
    We hang on to the deposit whenever a tool is returned until it has been tested, usually next opening day.
