# A care home's staff rota. Its stories were kept out of the tuning.
heldOut: true
authorities: [docs/staffing-agreement.md]

files:
  docs/staffing-agreement.md: |
    # Staffing agreement

    ## Working time
    Everybody has at least 11 hours of rest between two shifts. This cannot be waived.
    The working week runs from Monday 00:00 to Sunday 23:59.
    A night shift belongs to the day on which it starts.
    Every shift has at least one registered nurse.

    ## Pay
    Breaks are unpaid.
    Time worked is rounded to the nearest 15 minutes.
    Pay enhancements never stack: only the highest one applies.

    ## Leave
    The leave year starts on 1 April.
    Up to 5 unused days carry over into the next leave year.
    Part-time staff get leave in proportion to their contracted hours.
  docs/payroll-notes.md: |
    # Payroll notes

    The payroll file closes on the 20th of each month. Anything approved later is paid the following month.
    Agency staff are paid by their agency, and never appear in our payroll.
  docs/kitchen.md: |
    # Kitchen

    Menus rotate every four weeks. Allergies are listed on each resident's card.
  features/rota.feature: |
    Feature: Publish the rota

      Background:
        Given the rota for next week is published

      Scenario: Only a manager changes a published rota
        When a carer moves one of their shifts to a colleague
        Then the change is refused with "Ask your manager"

      Scenario: Staff see only their own shifts
        When a carer opens the rota
        Then no colleague's shifts are shown
  features/clocking.feature: |
    Feature: Clock in and out

      Scenario: Staying late is not paid by default
        Given Noor's shift ends at 20:00
        When Noor clocks out at 21:00
        Then Noor is paid until 20:00

      Scenario: A missed clock-out uses the planned end
        Given Noor's shift ends at 20:00
        When Noor does not clock out
        Then Noor is paid until 20:00
  src/Rota.java: |
    class Rota {
      static final int MIN_REST_HOURS = 11;

      void assign(Shift shift, Person person, Person by) {
        if (published && !by.isManager()) throw new Refused("Ask your manager");
        shift.setPerson(person);
      }
    }

stories:
  swap-shifts: |
    Swaps are done on a group chat and half the time nobody tells the office. As a carer I want to swap a shift with a colleague in the app so that I can get to family things without calling in sick.

    You offer a shift, colleague accepts. Same role and more than 72 hours ahead: goes through by itself, no manager. Same role under 72 hours needs the manager. Different role always needs the manager.
    Must leave 8 hours rest between shifts.
    You can offer it to several people at once.
    Managers aren't in at weekends.
    not doing open shifts / bidding yet
  overtime-pay: |
    overtime - finance keep getting this wrong by hand (payroll notes has the dates). As the payroll clerk I want overtime worked out from the clock times so that staff stop querying their payslips.

    Any time on the clock after the shift ends is paid automatically.
    Full timers: over 37.5 hrs in the week is x1.5 on weekdays, x2 on Sundays. Part timers get plain time on weekdays.
    Nights already get +20%, the overtime rate goes on top of that.
    People sometimes have holiday or sick days in the same week.
    Excessive overtime should be flagged.
  request-leave: |
    As a nurse or carer I'd like to book annual leave in the app, so that I know where I stand before I pay for flights.

    Requests of under 5 days need 2 weeks notice, over 5 days need 6 weeks. No more than 2 carers off on the same day, and 1 nurse. Manager approves.
    Leave not taken by 31 March is lost, all of it.
    Christmas has to be fair!!
    People do change their minds after its approved.
