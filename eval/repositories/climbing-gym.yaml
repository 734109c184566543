# A climbing centre's booking system. Its stories were used in tuning the prompts.
authorities: [docs/terms.md]

files:
  docs/terms.md: |
    # Terms for customers

    ## Refunds
    Money is always refunded to the card that paid, within 5 working days.
    Part refunds are rounded up to the nearest 10p.
    The booking fee of £1.50 is never refunded.
    If we cancel a class, everybody is refunded in full, whatever the notice.

    ## Memberships
    Memberships are billed monthly on the day of joining.
    A membership may be frozen for at most 3 months in any 12.
    A frozen member may still climb at the day rate.

    ## Young climbers
    Anybody under 18 needs a consent form signed by a parent or guardian.
    One adult may supervise at most 2 climbers under 14.
    Every climber, guests included, signs the risk waiver before their first climb.
  docs/class-operations.md: |
    # Running classes

    A class has 8 places for each instructor.
    Booking closes 30 minutes before a class starts.
    Customers are never charged without confirming the payment themselves.
    We send no messages between 22:00 and 07:00. They wait until the morning.
  docs/route-setting.md: |
    # Route setting

    Each wall is reset every six weeks. Closed walls are shown on the board by the entrance.
  features/booking.feature: |
    Feature: Book a class

      Background:
        Given the class "Lead basics" has 8 places

      Scenario: A customer books a free place
        Given 7 places in "Lead basics" are booked
        When Kim books "Lead basics"
        Then Kim has a place in "Lead basics"

      Scenario: A cancelled place goes back on sale
        Given 8 places in "Lead basics" are booked
        When one booking for "Lead basics" is cancelled
        Then any customer can book the free place in "Lead basics"
  features/entry.feature: |
    Feature: Check in at the desk

      Scenario: A member's card lets in one person
        Given Kim is an active member
        And Kim has checked in today
        When a second person checks in with Kim's card
        Then entry is refused with "Card already used"

      Scenario: A member checks in
        Given Kim is an active member
        When Kim checks in
        Then Kim is let in free of charge
  features/billing.feature: |
    Feature: Monthly billing

      Scenario: A month without a visit is billed in full
        Given Kim joined on 12 January at £45 a month
        And Kim did not visit in February
        When billing runs on 12 March
        Then Kim is charged £45

      Scenario: Notice can be given at any time
        Given Kim is a member in any state
        When Kim gives notice
        Then the membership ends on the next billing day
  src/bookings.rb: |
    class Booking
      BOOKING_FEE = 150

      def cancel!
        update!(state: "cancelled")
        climbing_class.increment!(:free_places)
      end
    end

stories:
  cancel-a-class: |
    Front desk spends an hour a day on cancellations by phone. As a customer who cant make it I want to cancel online so I get my money back without ringing up.

    more than 48 hours before: full refund. Less than 48 hours: members get half back, non members nothing. halves rounded down to the nearest 10p obviously.
    Courses (4 weekly sessions, paid upfront) can be cancelled too.
    Some people pay with a gift voucher or part voucher part card.
    Not doing swaps to another class in this one.
  waiting-list: |
    waiting list for full classes - follow "Running classes" for the general stuff

    When a class is full you can join the list. If someone cancels the place is kept for the first person on the list, we book them in and take the money off their saved card automatically, then email them. Members jump ahead of non-members.
    As the centre manager I want this so that classes don't run with empty places.
    Couples often want 2 places together.
    The list shouldn't get too long.
  freeze-membership: |
    As an injured member I want to freeze my membership so that I don't pay for months I can't climb (and dont just quit).

    Freeze is in whole months, up to 6 months a year.
    With a doctors note its free. Without a note: £5/month if they've been a member over a year, and if under a year they can't freeze.
    You can't give notice while frozen, people would game it.
    They can come back early.
    We also have annual members who paid upfront.
  guest-passes: |
    Guest passes, marketing idea. Every member gets 2 a month. The friend just scans in on the member's card right after them, no forms or waiver or anything, has to be frictionless. As a member I want to bring a friend free so that I have somebody to belay me.

    Weekdays before 17:00 any guest is free. After 17:00 only first-time guests are free, returning guests pay half the day rate.
    Same friend shouldn't be able to come free all the time.
    Kids can be guests.
