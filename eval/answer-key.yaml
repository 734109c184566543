# Model-labelled. A story with no gaps is sound.
# A gap counts as found when the reviewer raises something of the kind in `or`,
# or asks a question in which every pattern in `asks` occurs. `like` is such a question.

free-delivery:
  - like: Is a basket of exactly 40 euros delivered free?
    asks: ['exactly|equal|boundary|inclusive|precisely', '40']
  - like: Does the threshold count the total before or after the voucher?
    asks: ['voucher|discount', 'before|after|below the|\bcount']
password-reset:
  - like: What should Pat observe after asking for a link?
    asks: ['observe|\bsee\b|check|tell that', 'link|works']
    or: weak-outcome
  - like: When does a reset link expire?
    asks: ['expir|how long|valid for']
  - like: What happens when no account has that address?
    asks: ['no account|unknown|unregistered|not registered|(not|n.t) exist|without an account']
sound-locker: []
expense-approval:
  - like: What happens to a claim above 50 without a receipt?
    asks: ['(without a|no|missing) receipt', '50']
    or: table-gap
  - like: Who decides a lead's own claims?
    asks: ['\bown\b|themsel']
seat-booking:
  - like: What happens when two buyers choose the same seat at once?
    asks: ['same (seat|time|moment)|at once|simultan|concurrent|two (buyers|people)']
  - like: How long is a seat held?
    asks: ['how long|expir|releas|time.?out|abandon']
search-speed:
  - like: Which user is this for?
    asks: ['\bwho\b|which (kind of )?user']
    or: actor
  - like: How fast is fast, in seconds?
    asks: ['how (fast|quick|long)|second|measur|mean|counts as', 'fast|quick|search']
  - like: What does the shopper gain from it?
    asks: ['gain|benefit|\bwhy\b|restate|what changes']
    or: benefit
delete-project:
  - like: What happens to the invoices and files of a deleted project?
    asks: ['invoice|files|tasks|refers to|belongs to', 'happen|becomes|kept|keep|remain|also|too\b']
  - like: Can a deletion be undone?
    asks: ['undo|brought back|restor|recover|revers|permanent|for good']
  - like: Who is allowed to delete a project?
    asks: ['\bwho\b|permission|allowed|\bmay\b|\bcan (a )?(client|freelancer|member)', 'delet']
sound-vat: []
contact-import:
  - like: What happens when a contact already exists?
    asks: ['duplicate|already|same email|twice']
  - like: What happens to the other rows when one is invalid?
    asks: ['invalid|not valid|malformed|missing|bad row|wrong|cannot be read']
refund-window:
  - like: Is the return window 14 days or 30?
    asks: ['14', '30', 'which|\bor\b|contradict|conflict']
  - like: What happens when the card has expired?
    asks: ['card|refund', 'expired|closed|cancel|no longer|fail']
appointment-reminder:
  - like: How many hours before the appointment is the reminder sent?
    asks: ['how (long|many|soon|far)|hours|mean|counts as|when exactly', 'shortly|before']
  - like: What happens when the SMS provider is down?
    asks:
      [
        'sms|provider|text|message|reminder',
        'down\b|fail|unavailable|not (be )?(answer|deliver|respond|sent)',
      ]
  - like: Is a reminder sent for a cancelled appointment?
    asks: ['cancel|reschedul|moved']
account-hub:
  - like: Should this be split into three stories?
    asks: ['split|separate|several|three stories']
    or: split
  - like: When does a cancellation take effect?
    asks: ['cancel|paid for', 'effect|notice|refund|immediate|end of']
no-benefit-export:
  - like: Why does the supervisor need the export?
    asks: ['gain|benefit|\bwhy\b|so that|what for']
    or: benefit
sound-display-name: []
card-payment:
  - like: What happens when the card is declined?
    asks: ['declin|refus|reject|invalid|not valid|insufficient']
  - like: What happens when the provider does not answer?
    asks: ['time.?out|times out|not (answer|respond)|unavailable|down\b|unreachable']
  - like: What happens when the customer presses Pay twice?
    asks: ['twice|double|duplicate|repeat']
unsubscribe:
  - like: What shows that the reader was removed from the list?
    asks: ['observe|\bsee\b|shows that|confirm']
    or: weak-outcome
shipping-matrix:
  - like: Which carrier takes a fragile parcel overseas?
    asks: ['which|what', 'fragile', 'overseas']
    or: table-gap
mandatory-phone:
  - like: What happens to existing customers who have no number?
    asks: ['existing|already|migrat|older|current (customer|record)']
  - like: What counts as a valid phone number?
    asks: ['valid|format|international|country code']
leave-request:
  - like: Does somebody approve the request?
    asks: ['approv|manager|sign.?off']
  - like: What happens when the request exceeds the allowance?
    asks: ['exceed|more (days )?than|not enough|insufficient|runs? out|too (few|many)']
photo-upload:
  - like: Above how many megabytes is a photo large?
    asks: ['how (large|big|many)|size|megabyte|\bmb\b|(mean|counts as).{0,6}large|limit', 'large|photo']
  - like: Which file formats are accepted?
    asks: ['format|file type|types? of file|jpe?g|not an? (image|photo)']
sound-sort: []
daily-limit:
  - like: In which time zone does the day begin?
    asks: ['time.?zone|midnight|day (begin|start|end)|reset|24 hours']
  - like: How is a payment in another currency counted?
    asks: ['currenc|exchange|euro|convert']
nightly-sync:
  - like: Who needs these prices?
    asks: ['\bwho\b.*(for|need|want|benefit)']
    or: actor
  - like: Who finds out when the nightly copy fails?
    asks: ['fail|unavailable|down\b|not (answer|arrive|respond|run)|missing|empty']
salary-report:
  - like: Who is allowed to open the report?
    asks: ['\bwho\b.*(see|open|view|read|access|allowed)|permission|authori[sz]|restrict']
loyalty-tiers:
  - like: Which tier has a guest with exactly 25 nights?
    asks: ['25', 'exactly|both|overlap|which']
    or: table-conflict
  - like: Over what period are nights counted?
    asks: ['period|year|lifetime|expire|months|reset']
pasted-instructions:
  - like: Can tickets from different customers be merged?
    asks: ['(different|two|another|other) customer']
  - like: Can a merge be undone?
    asks: ['undo|revers|unmerge|mistake|separated? again']
sound-overdue: []
plan-change:
  - like: What is charged for a switch in the middle of a month?
    asks: ['pro.?rat|mid|part of (a|the) month|take effect|billing (period|cycle)|rest of the month']
  - like: What happens to a subscriber with more than 5 boards who moves to Basic?
    asks: ['boards', 'more than|exceed|extra|\bover\b|beyond|too many']
shared-notes:
  - like: What happens when two doctors save at the same time?
    asks: ['same (time|moment)|at once|simultan|concurrent|overwrit|conflict|two (doctors|people|colleagues)']
  - like: What happens to an edit that is saved while offline?
    asks: ['happen|kept|lost|told|\bsee\b', 'offline|connection|network']
gutschein:
  - like: Was geschieht mit dem Restwert, wenn der Gutschein mehr wert ist als die Rechnung?
    asks: ['\brest|höher|mehr wert|übersteig|remain|exceed']
  - like: Was geschieht mit einem abgelaufenen oder schon eingelösten Gutschein?
    asks: ['abgelaufen|gültig|eingelöst|zweimal|expired|twice|already']
annulation:
  - like: Combien d'heures avant le rendez-vous l'annulation est-elle gratuite ?
    asks: ['combien|délai|heures|signifie|how (long|early|many)']
  - like: Que paie la cliente pour une annulation tardive ?
    asks: ['tard|frais|après le délai|\blate\b|\bfee']
sound-thermostat: []
blocked-sender:
  - like: What does the blocked buyer see, and is the message kept?
    asks: ['\bsee\b|told|kept|stored|deliver', 'buyer|message']
    or: weak-outcome
  - like: What happens to open orders from a blocked buyer?
    asks: ['order|purchas|\bbuy\b|\bbid']
waiting-list:
  - like: Who on the list is offered the place first?
    asks: ['first|order|priority|which (student|person)']
  - like: How long does the student have to accept?
    asks: ['how long|expir|not (answer|respond|accept|reply)|deadline|declin|ignore']
