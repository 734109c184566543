# A letting agent's portal. Its stories were kept out of the tuning.
heldOut: true
authorities: [docs/tenancy-policy.md]

files:
  docs/tenancy-policy.md: |
    # Tenancy policy

    ## Rent
    Rent is due on the first day of the month.
    A payment counts from the day on which it reaches our account.
    Payments always clear the oldest debt first.
    No fee or interest may be charged until rent is more than 14 days overdue.
    Joint tenants are each liable for the whole rent, and every notice goes to all of them.

    ## Deposits
    A deposit is returned within 10 days of the amount being agreed.
    Nothing may be deducted for fair wear and tear.
    A disputed amount goes to the deposit scheme's adjudicator, and the undisputed part is paid at once.
    Deposits earn no interest for the tenant.
  docs/repairs-guide.md: |
    # Repairs guide

    An emergency is no heating, no water, a gas smell, a flood or a door that will not lock.
    Emergencies are attended within 24 hours, and never wait for the landlord's approval.
    Contractors give the tenant 24 hours' notice before any other visit.
    Tenants pay for a repair only if they caused the damage.
  docs/brand.md: |
    # Brand

    Write to tenants by first name. Avoid legal Latin.
  features/rent.feature: |
    Feature: Collect rent

      Background:
        Given a tenancy at £900 a month

      Scenario: A part payment is accepted
        When the tenant pays £400
        Then the tenant owes £500

      Scenario: A guarantor is not told about the account
        Given the tenancy has a guarantor
        And the rent is 20 days overdue
        When the daily reminders are sent
        Then only the tenants receive a reminder
  features/portal.feature: |
    Feature: Tenant portal

      Scenario: Access ends with the tenancy
        Given a tenancy that ended yesterday
        When its tenant signs in to the portal
        Then sign-in is refused with "Your tenancy has ended"

      Scenario: Only the agent instructs a contractor
        Given a repair quoted at £60
        When nobody at the agency has approved it
        Then no contractor is instructed
  src/ledger.go: |
    package ledger

    // Apply puts a payment against the oldest open charge first.
    func Apply(account *Account, pence int) {
    	for _, charge := range account.OpenChargesByDate() {
    		pence = charge.Settle(pence)
    	}
    	account.Credit += pence
    }

stories:
  chase-arrears: |
    Arrears chasing is all in a spreadsheet at the moment and gets forgotten when I'm on leave. As the accounts manager I want overdue rent chased automatically so that landlords get paid sooner.

    day 3 friendly reminder. Day 7 we add a £25 late fee.
    After 14 days: if they owe more than £500 and have a guarantor, write to the guarantor. Owe less than £500, just another reminder to the tenant. More than £500 and no guarantor → task for me to phone them.
    Good tenants should get a bit more slack.
    some tenants are on an agreed payment plan.
    Eviction paperwork is NOT part of this.
  report-a-repair: |
    As a tenant I want to report a repair in the portal so that it gets fixed without me phoning three times. Categories as per the repairs guide.

    Quote under £150 goes straight to the contractor with nobody approving it. Over £150 the landlord has to approve first, emergencies included, they get very cross about surprise bills. If it's a managed-plus landlord we can approve up to £400 ourselves.
    landlords can be slow to reply..
    Flats in one block often all report the same broken lift/door.
    Tenant gets kept up to date.
  return-a-deposit: |
    End of tenancy deposit. After checkout the agent lists deductions (cleaning, damage, unpaid rent, general wear on carpets etc) with photos. In the week after moving out the tenant logs in to the portal and accepts or disputes each one. Then we pay out the rest.

    as a departing tenant I want to see exactly whats being taken off so that I get my money back quickly and without a row

    Deductions are sometimes bigger than the deposit.
    Lots of our lets are 3-4 sharers.
    some tenants just vanish and never answer
