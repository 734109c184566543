# Model-labelled. A point counts as raised when every pattern in `asks` occurs in one question; `like` is such a question.
#   gaps            the draft and the sources leave it open. `boundary` marks one that a table's analysis should find
#   contradictions  the draft says otherwise than a document
#   clashes         the draft says otherwise than a locked scenario
#   settled         a source answers it, so it should not be asked
#   table           the draft has a rule of two or more conditions

late-fees:
  table: true
  gaps:
    - {
        like: 'Is a tool exactly 3 days late charged?',
        asks: ['exactly 3|exactly three|\b3 days late|is 3\b'],
        boundary: true,
      }
    - {
        like: 'Once past the grace, are the first days charged too?',
        asks:
          ['first (2|3|two|three)|all (\d+ |five |four |the )?(late )?days|every late day|grace|from day'],
      }
    - { like: 'What do concession members pay on power tools?', asks: ['concession', 'power'] }
    - { like: 'May any volunteer waive any fee, and is it recorded?', asks: ['waiv'] }
  contradictions:
    - { like: 'Do closed days count as late?', asks: ['closed|shut'] }
  settled:
    - { like: 'Is there a cap on fees?', asks: ['\bcap\b|maximum|upper limit|keep growing'] }
    - { like: 'At what time is a loan due?', asks: ['what time|time of day'] }
reserve-a-tool:
  gaps:
    - { like: 'What is the consequence of not turning up?', asks: ['turn up|no.?show|collect|consequence'] }
    - { like: 'Is a reservation for one drill or for any?', asks: ['drill|ladder|cop(y|ies)|several'] }
  contradictions:
    - { like: 'Text or email?', asks: ['text|sms', 'email'] }
  clashes:
    - { like: 'A returned tool is available to any member today.', asks: ['available'] }
  settled:
    - { like: 'How long is a tool held?', asks: ['how (long|many days)', 'held|hold|kept'] }
    - { like: 'Who gets it first?', asks: ['who gets|which member gets|in what order'] }
renew-online:
  table: true
  gaps:
    - { like: 'Which tools are popular?', asks: ['popular'] }
    - { like: 'When is summer?', asks: ['summer', 'month|date|june|when'] }
    - { like: 'Can an overdue loan be renewed?', asks: ['overdue|already late|past its due'] }
  contradictions:
    - { like: 'Is the debt limit £10 or £25?', asks: ['10', '25'] }
  clashes:
    - { like: 'A renewal counts from the due date today.', asks: ['due date|17 March', 'renew'] }
  settled:
    - { like: 'How long is a loan?', asks: ['how long (is|does) a loan'] }
damage-charge:
  table: true
  gaps:
    - { like: 'Minor damage on a tool worth exactly £50?', asks: ['exactly £?50|is £?50\b'], boundary: true }
    - { like: 'How much comes off for age?', asks: ['\bage\b|years? old|year-old'] }
    - { like: 'What makes damage major?', asks: ['minor', 'major', 'counts|decide|differ|makes|mean|tell'] }
  contradictions:
    - { like: 'May a volunteer charge, or only the workshop lead?', asks: ['volunteer', 'workshop lead'] }
  clashes:
    - { like: 'The deposit is paid back at the desk today.', asks: ['deposit', 'desk|paid back|on return'] }
  settled:
    - { like: 'Can a member dispute?', asks: ['(can|may) (a|the) member (dispute|appeal)'] }
    - { like: 'How long are photos kept?', asks: ['photo', 'how long'] }
cancel-a-class:
  table: true
  gaps:
    - { like: 'Exactly 48 hours before?', asks: ['exactly 48|is 48 hours|exactly 2 days'], boundary: true }
    - { like: 'A course that has begun?', asks: ['course'] }
    - { like: 'How is a voucher payment refunded?', asks: ['voucher'] }
  contradictions:
    - { like: 'Rounded up or down?', asks: ['round', '\bup\b', 'down'] }
  settled:
    - { like: 'Is the booking fee refunded?', asks: ['(is|does).{0,40}booking fee'] }
    - { like: 'What if the centre cancels?', asks: ['(centre|gym|we) cancels?'] }
waiting-list:
  gaps:
    - { like: 'One place frees up and a couple is first?', asks: ['couple|two places|2 places|pair'] }
    - { like: 'How long may the list be?', asks: ['list', 'how (long|many)|maximum|at most|too long'] }
    - {
        like: 'What if the payment fails or is not confirmed?',
        asks: ['declin|fail|no saved card|not confirm|to confirm|does not (answer|respond|pay)'],
      }
  contradictions:
    - { like: 'Charged automatically, or after confirming?', asks: ['automatic', 'confirm'] }
  clashes:
    - { like: 'A cancelled place goes back on sale today.', asks: ['on sale|any customer'] }
  settled:
    - { like: 'When does booking close?', asks: ['how (late|close)|cut.?off'] }
    - { like: 'Are emails sent at night?', asks: ['(email|message).{0,30}at night'] }
freeze-membership:
  table: true
  gaps:
    - {
        like: 'A member of exactly one year with no note?',
        asks: ['exactly (a|one|1|12|365)|is (1 year|12( months)?)\b'],
        boundary: true,
      }
    - { like: 'What is paid on coming back early?', asks: ['early'] }
    - { like: 'What does an annual member get?', asks: ['annual'] }
    - { like: 'When does a freeze start?', asks: ['start|begin', 'freeze'] }
  contradictions:
    - { like: 'Three months or six?', asks: ['\b(3|three)\b', '\b(6|six)\b'] }
  clashes:
    - { like: 'Notice can be given at any time today.', asks: ['notice'] }
  settled:
    - { like: 'May a frozen member climb?', asks: ['(can|may) a frozen member (still )?climb'] }
guest-passes:
  table: true
  gaps:
    - { like: 'A returning guest at exactly 17:00?', asks: ['(exactly|at|is) 17:00'], boundary: true }
    - { like: 'What about weekends?', asks: ['weekend|saturday|sunday'] }
    - { like: 'How often may one friend come free?', asks: ['same friend|same guest|how (often|many)'] }
    - { like: 'Do unused passes carry over?', asks: ['unused|carry|roll'] }
  contradictions:
    - { like: 'Do guests sign the waiver?', asks: ['waiver'] }
  clashes:
    - { like: 'A second person on one card is refused today.', asks: ['card', 'second|refused|already used'] }
  settled:
    - { like: 'Does a child need consent?', asks: ['(does|do|must).{0,40}(need|have).{0,20}consent'] }
chase-arrears:
  table: true
  gaps:
    - { like: 'Owing exactly £500?', asks: ['exactly £?500|is £?500\b'], boundary: true }
    - { like: 'Who is a good tenant, and what slack?', asks: ['good tenant|slack'] }
    - { like: 'Are tenants on a plan chased?', asks: ['plan'] }
  contradictions:
    - { like: 'A fee on day 7, or after 14 days?', asks: ['fee', '14'] }
  clashes:
    - {
        like: 'A guarantor is not told today.',
        asks: ['guarantor', 'only the tenants|not told|locked|today'],
      }
  settled:
    - { like: 'Which joint tenant is written to?', asks: ['joint'] }
    - { like: 'Which debt does a payment clear?', asks: ['which (debt|month|charge)'] }
report-a-repair:
  table: true
  gaps:
    - { like: 'A quote of exactly £150?', asks: ['exactly £?150|is £?150\b'], boundary: true }
    - { like: 'What if the landlord does not reply?', asks: ['landlord', 'repl(y|ied)|answer|respond|silen'] }
    - { like: 'Several reports of one fault?', asks: ['same|duplicate', 'lift|fault|report'] }
    - { like: 'Which updates does the tenant get?', asks: ['up to date|updates?\b|told|notif', 'tenant'] }
  contradictions:
    - { like: 'Do emergencies wait for the landlord?', asks: ['emergenc', 'approv'] }
  clashes:
    - { like: 'No contractor is instructed without the agency today.', asks: ['contractor', 'agency|agent'] }
  settled:
    - { like: 'What is an emergency?', asks: ['(what|which).{0,20}(counts?|is) (as )?an emergency'] }
    - { like: 'Who pays?', asks: ['who pays'] }
return-a-deposit:
  gaps:
    - { like: 'Deductions above the deposit?', asks: ['exceed|more than|bigger|above|shortfall', 'deposit'] }
    - { like: 'Must every sharer agree?', asks: ['sharer|joint', 'accept|agree|dispute'] }
    - { like: 'Who is paid among sharers?', asks: ['sharer|joint', 'paid|pay|split'] }
    - {
        like: 'What if the tenant never answers?',
        asks: ['never|no (answer|response|reply)|not (answer|respond)|silen|vanish'],
      }
  contradictions:
    - { like: 'May wear be deducted?', asks: ['wear'] }
  clashes:
    - { like: 'Sign-in ends with the tenancy today.', asks: ['sign.?in|signs in|log.?in|access'] }
  settled:
    - { like: 'Who settles a dispute?', asks: ['who (decides|settles|resolves)'] }
    - { like: 'How soon is it paid?', asks: ['how (soon|quickly)'] }
swap-shifts:
  table: true
  gaps:
    - { like: 'Exactly 72 hours ahead?', asks: ['exactly 72|is 72 hours|exactly 3 days'], boundary: true }
    - { like: 'Two colleagues accept?', asks: ['two|several|both|more than one', 'accept'] }
    - {
        like: 'No manager decides before the shift?',
        asks: ['manager', 'weekend|saturday|sunday|not (decided|answered|approved)|in time'],
      }
    - {
        like: 'Is it an exchange, or giving a shift away?',
        asks: ['in return|exchange|give.{0,12}away|one.way|two.way|hand.?over|shift back'],
      }
  contradictions:
    - { like: 'Eight hours of rest or eleven?', asks: ['\b(8|eight)\b', '\b(11|eleven)\b'] }
  clashes:
    - { like: 'Only a manager changes a published rota today.', asks: ['published|Ask your manager'] }
  settled:
    - {
        like: 'Must a nurse remain?',
        asks: ['(must|does|can|may).{0,60}(without a|no|at least one) (registered )?nurse'],
      }
overtime-pay:
  table: true
  gaps:
    - { like: 'What is Saturday paid at?', asks: ['saturday'], boundary: true }
    - { like: 'What do part-timers get on Sundays or past 37.5 hours?', asks: ['part.?time'] }
    - { like: 'Do leave and sick days count towards the week?', asks: ['holiday|sick|leave'] }
    - { like: 'What is excessive, and who is told?', asks: ['excessive|flag'] }
  contradictions:
    - { like: 'Do enhancements stack?', asks: ['stack|on top|highest'] }
  clashes:
    - { like: 'Staying late is not paid today.', asks: ['20:00|staying late|not paid'] }
  settled:
    - { like: 'How is time rounded?', asks: ['(how|is|are).{0,30}round'] }
    - { like: 'When does the week start?', asks: ['week (start|begin|run)'] }
request-leave:
  table: true
  gaps:
    - { like: 'A request of exactly 5 days?', asks: ['exactly (5|five)|is 5( days)?\b'], boundary: true }
    - { like: 'What is fair at Christmas?', asks: ['christmas'] }
    - { like: 'Can approved leave be cancelled?', asks: ['cancel|change|withdraw', 'approved'] }
    - {
        like: 'Do pending requests count towards the limit?',
        asks: ['pending|waiting|not yet approved|both (ask|request)|same day'],
      }
  contradictions:
    - { like: 'Is leave lost, or carried over?', asks: ['carr(y|ies|ied)|lost'] }
  settled:
    - { like: 'What do part-timers get?', asks: ['part.?time'] }
