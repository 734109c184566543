// Stories as owners write them. `model` is what the stand-in says; `accept` picks the proposals that the owner wants.
const stated = (text) => ({ text, quote: text });
const asks = (text, ...options) => ({
  text,
  topic: text,
  options: options.map((option) => ({ text: option })),
});
const shows = (name, claim, ...steps) => ({ claim, gherkin: [`Scenario: ${name}`, ...steps].join('\n  ') });

const BIKE = 'If a bike is out for more than 45 minutes, the rider pays 2 euros extra.';
const RENT = 'If the rent is 5 days late, the tenant gets a reminder by email.';
const SWAP = 'A swap must be asked for at least 24 hours before the shift.';
const LOCKER = 'When a parcel has waited 3 days, the parcel goes back to the depot.';

export const MESSY_STORIES = [
  {
    name: 'a number changes after its scenario was accepted',
    draft: `ok so - As a rider, I want to return a bike at any dock, so that I stop paying when I arrive.

Ops moaned about this all summer. ${BIKE} Docks are mostly blue.

Not this time:
- Riders leave the bike on the pavement
- Riders pay for a friend's ride

Full docks?? ask ops`,
    model: {
      ba: { claims: [stated(BIKE)], questions: [asks('Full docks?? ask ops', 'Later', 'Never')] },
      tester: {
        scenarios: [
          shows(
            'A long ride',
            BIKE,
            'Given a bike that has been out for more than 45 minutes',
            'When the rider docks it',
            'Then the rider pays 2 euros extra',
          ),
        ],
      },
    },
    answers: { 'Full docks': 'The rider gets 15 free minutes to reach the next dock' },
    accept: /45 minutes|2 euros|long ride/i,
    redraft: ['45 minutes', '60 minutes'],
    has: [/Rule: If a bike is out for more than 60 minutes/, /Full docks.* → The rider gets 15 free minutes/],
    lacks: /45|pavement|friend|moaned/,
  },
  {
    name: 'an answer is changed',
    draft: `As a landlord, I want late rent to be chased for me, so that I need not phone anybody.

${RENT} My brother says that nobody reads email.
What about tenants who pay a part?`,
    model: {
      ba: {
        claims: [stated(RENT)],
        questions: [asks('What about tenants who pay a part?', 'Remind them', 'Let it go')],
      },
      tester: {
        scenarios: [
          shows(
            'Five days late',
            RENT,
            'Given rent that was due on 1 May',
            'When it is still unpaid on 6 May',
            'Then the tenant gets a reminder by email',
          ),
        ],
      },
    },
    answers: { 'pay a part': 'They get no reminder' },
    accept: /5 days|reminder by email|Five days/i,
    reanswer: ['pay a part', 'They are reminded of the rest'],
    has: [/pay a part\? → They are reminded of the rest/, /Then the tenant gets a reminder by email/],
    lacks: /no reminder|brother/,
  },
  {
    name: 'who and why are missing, and a rule is dropped',
    draft: `Shift swaps

I want to swap a shift with a colleague. ${SWAP}

Acceptance criteria
- If the colleague declines, the shift stays with the first nurse
- If the ward is short of staff, the swap goes to the ward manager

Given two nurses on one ward, when one accepts the other's swap, then the rota shows both new shifts.`,
    model: {
      ba: {
        claims: [
          SWAP,
          'If the colleague declines, the shift stays with the first nurse',
          'If the ward is short of staff, the swap goes to the ward manager',
        ].map(stated),
        questions: [
          { ...asks('Who is this story for?', 'Nurse', 'Manager'), topic: 'actor' },
          {
            ...asks('What is better for them once this is built?', 'I keep my weekend', 'I phone less'),
            topic: 'benefit',
          },
        ],
      },
      tester: {
        scenarios: [
          shows(
            'Declined',
            'If the colleague declines, the shift stays with the first nurse',
            'When the colleague declines a swap',
            'Then the shift stays with the first nurse',
          ),
          shows(
            'Short of staff',
            'If the ward is short of staff, the swap goes to the ward manager',
            'Given a ward that is short of staff',
            'When a swap is accepted',
            'Then the swap goes to the ward manager',
          ),
        ],
      },
    },
    // Only a model asks for these. Without one, the owner fills in the fields.
    fields: {
      'Who is this story for': ['Who it is for', 'nurse'],
      'What is better': ['Why it matters', 'I need not phone the ward'],
    },
    answers: { 'Who is this story for': 'A nurse', 'What is better': 'so that I need not phone the ward' },
    accept: /./,
    redraft: [/\n- If the ward is short.*/, ''],
    has: [
      /As a nurse\s+I want to swap a shift with a colleague\s+So that I need not phone the ward/,
      /24 hours/,
      /Then the shift stays/,
    ],
    lacks: /ward manager|short of staff/i,
  },
  {
    name: 'a cell of a table changes',
    draft: `As a pet owner, I want to see the price of a check-up, so that the bill is no surprise.

Prices from Jo's spreadsheet, sorry about the mess.

| Animal | Insured | Price |
|--|--|--|
| cat | yes | 10 |
| cat | no | 35 |
| dog | any | 40 |

Things that are broken right now:
- The old page shows last year's prices to everybody`,
    model: {},
    answers: {},
    accept: /^Scenario/,
    redraft: ['| 35 |', '| 38 |'],
    has: [/Then the price is "38"/, /Then the price is "10"/, /Then the price is "40"/],
    lacks: /"35"|last year/,
  },
  {
    name: 'a rule is put off, and a sentence that no rule read is made a claim',
    draft: `As a recipient, I want to collect my parcel from a locker, so that I need not wait at home.

${LOCKER} You only get three goes at the code.

- If the door sticks, the locker opens a second door

Given a parcel in locker 4, when I enter its code, then door 4 opens.`,
    model: {
      ba: { claims: [stated(LOCKER), stated('If the door sticks, the locker opens a second door')] },
      tester: {
        scenarios: [
          shows(
            'Not collected',
            LOCKER,
            'Given a parcel that came on Monday',
            'When Thursday ends',
            'Then the parcel goes back to the depot',
          ),
        ],
      },
    },
    answers: {},
    accept: /depot|Not collected|second door/i,
    claim: 'You only get three goes',
    redraft: ['- If the door sticks', 'Maybe one day:\n- If the door sticks'],
    withdraw: /door sticks|second door/,
    has: [/Rule: When a parcel has waited 3 days/, /- You only get three goes at the code/],
    lacks: /sticks|second door/,
  },
];
