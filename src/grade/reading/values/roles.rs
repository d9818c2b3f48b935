//! What a slot does when it is not the answer. A value that nothing explains is a *stray*.

use std::collections::BTreeMap;

use super::Reader;
use super::fit::{Account, Filling, Page, Slots};
use super::lines::{Item, Line};
use super::slots::Slot;
use crate::diagnostic::text::folded;
use crate::exercise::values::Value;

/// An echo is looked for at so many places of the input.
const MAX_ECHO_STARTS: usize = 12;
/// What a slot holds in so many outputs is tried as its constant.
const MAX_CONSTANTS: usize = 12;
/// A constant has its first value and at most so many others.
const MAX_CONSTANT_VALUES: usize = 12;
/// A value from no fixed place is looked for among so many of the input's.
const MAX_ECHOED_VALUES: usize = 1000;

#[derive(Clone, PartialEq)]
enum Role {
    /// It always holds these values, however many times.
    Constant(Vec<Value>),
    /// It repeats the input from this place on, or that one value again and again.
    Echo {
        start: usize,
    },
    /// It counts up by one from this number.
    Counter {
        start: f64,
    },
    Countdown,
    /// It says how many numbers the input has, leaving out so many.
    Tally {
        spare: usize,
    },
    /// It repeats part of the answer.
    Repeat,
    /// It holds values of the input, from no fixed place.
    LooseEcho,
    /// It is part of a question.
    Prompt,
}

/// What is known of a slot from all the outputs.
struct Part {
    slot: Slot,
    /// The role that explains it on the most cases.
    role: Role,
    /// Whether that role explains it on every case that has it.
    is_steady: bool,
    is_everywhere: bool,
    /// It has numbers other than 1 and 0 where the answers are words, so it can be no answer.
    is_aside: bool,
}

/// The part that each slot plays, in the order of the slots.
#[derive(Default)]
pub struct Roles(Vec<Part>);

/// A slot's items in one output.
struct Filled<'a> {
    items: Vec<&'a Item>,
    is_in_prompts: bool,
    /// The line of the first item.
    line: &'a Line,
    page: &'a Page,
}

fn fillings(page: &Page) -> BTreeMap<usize, Filled<'_>> {
    let mut fillings: BTreeMap<usize, Filled> = BTreeMap::new();
    for line in &page.lines {
        for (slot, item) in line.items.iter().filter_map(|item| Some((item.slot?, item))) {
            let filled =
                fillings.entry(slot).or_insert(Filled { items: Vec::new(), is_in_prompts: true, line, page });
            filled.items.push(item);
            filled.is_in_prompts &= line.is_prompt && line.labels.is_some();
        }
    }
    fillings
}

impl Roles {
    pub fn new(reader: &Reader, slots: &[Slot], pages: &[Page]) -> Roles {
        let mut by_slot: Vec<Vec<Filled>> = slots.iter().map(|_| Vec::new()).collect();
        for (slot, filled) in pages.iter().flat_map(fillings) {
            by_slot[slot].push(filled);
        }
        let part = |(&slot, filled): (&Slot, Vec<Filled>)| Part::new(reader, slot, &filled, pages.len());
        Roles(slots.iter().zip(by_slot).map(part).collect())
    }

    /// Notes on the page how each of its slots would stand, as an answer and as something else.
    pub fn account_for(&self, reader: &Reader, page: &mut Page) {
        let filling = |(slot, filled): (usize, Filled)| {
            let part = &self.0[slot];
            let account = part.account(reader, &filled);
            Filling {
                slot,
                group: part.slot.group,
                account,
                is_echo: part.is_echo(),
                is_idle: part.is_idle(),
                is_computed: !part.is_steady,
                is_unclear: part.is_unclear(&filled),
            }
        };
        page.fillings = fillings(page).into_iter().map(filling).collect();
    }

    /// The slots that could be an answer. The fixed text of a question never is.
    pub fn eligible(&self, pages: &[Page]) -> Slots {
        let could_be_answer = |(slot, filled): &(usize, Filled)| {
            let part = &self.0[*slot];
            let is_constant = part.is_idle() && matches!(part.role, Role::Constant(_));
            let is_question = is_constant && filled.is_in_prompts;
            !part.is_aside && !is_question
        };
        pages.iter().flat_map(fillings).filter(could_be_answer).map(|(slot, _)| slot).collect()
    }

    pub fn is_idle(&self, slot: usize) -> bool {
        self.0[slot].is_idle()
    }

    pub fn is_echo(&self, answer_slots: &Slots) -> bool {
        !answer_slots.is_empty() && answer_slots.iter().all(|&slot| self.0[slot].is_echo())
    }
}

impl Part {
    /// `filled` is what the slot holds in each output that has it, out of so many `outputs`.
    fn new(reader: &Reader, slot: Slot, filled: &[Filled], outputs: usize) -> Part {
        let (mut role, mut most) = (Role::Prompt, 0);
        for candidate in Role::candidates(filled) {
            if most == filled.len() {
                break;
            }
            let explained = filled.iter().filter(|one| candidate.explains(reader, one)).count();
            if explained > most {
                (role, most) = (candidate, explained);
            }
        }
        let mut items = filled.iter().flat_map(|one| &one.items);
        let is_aside = !reader.vocabulary.has_numbers()
            && items.any(|item| item.value.as_number().is_some() && !item.is_bit());
        Part { slot, role, is_aside, is_steady: most == filled.len(), is_everywhere: filled.len() == outputs }
    }

    /// Whether it holds a constant or an echo on every case that has it.
    fn is_fixed(&self) -> bool {
        self.is_steady && matches!(self.role, Role::Constant(_) | Role::Echo { .. })
    }

    fn is_echo(&self) -> bool {
        self.is_steady && matches!(self.role, Role::Echo { .. })
    }

    /// Whether it would be printed just the same by a program that computes nothing.
    fn is_idle(&self) -> bool {
        self.is_everywhere && self.is_fixed()
    }

    /// A branch's own sentence is taken at its word only if its number can be nothing but the answer.
    fn is_unclear(&self, filled: &Filled) -> bool {
        let &[item] = &filled.items[..] else { return false };
        if self.is_everywhere || !self.is_fixed() || item.value.as_number().is_none() {
            return false;
        }
        // `Tra 3 e 5 vince il primo` has the answer whichever wins. `Tra 3 e 5 vince 5` says it again.
        let others = || filled.line.items.iter().filter(|other| other.range != item.range);
        let is_one_of_inputs = self.is_echo()
            && filled.page.expected.len() == 1
            && item.claim.is_none()
            && others().all(|other| other.value != item.value)
            && others().any(|other| is_in_input(other, filled.page));
        is_one_of_inputs || filled.line.is_refusal() || filled.line.is_denial()
    }

    fn account(&self, reader: &Reader, filled: &Filled) -> Account {
        let is_number = filled.items.iter().any(|item| item.value.as_number().is_some());
        // The words of a free text cannot be told from a sentence that was printed only once.
        let is_free_text = !is_number && !reader.vocabulary.is_closed();
        if is_free_text || (is_number && self.is_aside) {
            return Account::Explained;
        }
        if !self.role.explains(reader, filled) {
            return if is_number { Account::Stray } else { Account::OtherChoice };
        }
        if Role::Repeat.explains(reader, filled) {
            return Account::Repeated;
        }
        if !matches!(self.role, Role::Constant(_)) {
            return Account::Explained;
        }
        match (is_number, self.is_everywhere) {
            (false, true) => Account::FixedChoice,
            (false, false) => Account::OtherChoice,
            (true, true) => Account::Constant,
            (true, false) if Role::LooseEcho.explains(reader, filled) => Account::Explained,
            (true, false) => Account::BranchConstant,
        }
    }
}

impl Role {
    /// The roles to try, the more telling first. With one output, all that is not an echo is constant.
    fn candidates(filled: &[Filled]) -> Vec<Role> {
        let mut constants: Vec<Role> =
            filled.iter().take(MAX_CONSTANTS).map(|one| Role::Constant(one.distinct_values())).collect();
        constants.dedup();
        let echoes = (0..MAX_ECHO_STARTS).map(|start| Role::Echo { start });
        let counters = [
            Role::Counter { start: 0.0 },
            Role::Counter { start: 1.0 },
            Role::Counter { start: 2.0 },
            Role::Countdown,
        ];
        let others =
            [Role::Tally { spare: 0 }, Role::Tally { spare: 1 }, Role::Repeat, Role::LooseEcho, Role::Prompt];
        echoes.chain(constants).chain(counters).chain(others).collect()
    }

    fn explains(&self, reader: &Reader, filled: &Filled) -> bool {
        let Filled { items, page, .. } = filled;
        let mut numbers = items.iter().map(|item| item.value.as_number().map(|number| number.value));
        match *self {
            Role::Constant(ref values) => {
                let is_known = |item: &&Item| values.contains(&item.value);
                items.len() % values.len() == 0
                    && items.iter().all(is_known)
                    && filled.distinct_values() == *values
            }
            Role::Echo { start } => {
                let rest = page.input.get(start..).unwrap_or_default();
                let is_run = items.len() <= rest.len()
                    && items.iter().zip(rest).all(|(item, given)| repeats(given, item));
                is_run || rest.first().is_some_and(|given| items.iter().all(|item| repeats(given, item)))
            }
            Role::Counter { start } => {
                numbers.zip(0..).all(|(number, step)| number == Some(start + f64::from(step)))
            }
            Role::Countdown => numbers.rev().zip(1..).all(|(number, step)| number == Some(f64::from(step))),
            Role::Tally { spare } => {
                numbers.all(|number| number == Some(page.input.len() as f64 - spare as f64))
            }
            Role::Repeat => {
                let mut expected = page.expected.iter();
                let is_one =
                    |item: &&Item| page.expected.len() == 1 && reader.accepts(&page.expected[0], item);
                items.iter().all(is_one)
                    || items.iter().all(|item| expected.any(|value| reader.accepts(value, item)))
            }
            // Where the answer is itself one of the inputs, another one may be a second guess.
            Role::LooseEcho => items
                .iter()
                .all(|item| (!reader.selects || item.claim == Some(true)) && is_in_input(item, page)),
            Role::Prompt => filled.is_in_prompts,
        }
    }
}

impl Filled<'_> {
    /// Its values, up to where the first comes again.
    fn distinct_values(&self) -> Vec<Value> {
        let first = &self.items[0].value;
        let others = self.items[1..].iter().map(|item| &item.value).take_while(|&value| value != first);
        [first].into_iter().chain(others.take(MAX_CONSTANT_VALUES)).cloned().collect()
    }
}

fn is_in_input(item: &Item, page: &Page) -> bool {
    page.input.iter().take(MAX_ECHOED_VALUES).any(|given| repeats(given, item))
}

fn repeats(given: &Value, item: &Item) -> bool {
    match (given, &item.value) {
        (Value::Number(given), Value::Number(printed)) => given.is_repeated_by(printed),
        (Value::Word(given), _) => *given == folded(&item.shown),
        _ => false,
    }
}
