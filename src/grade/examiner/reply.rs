//! Programs that offer another round, and so go on reading when a case's input is over.
//!
//! Such a program is given one more line, its *reply*. But a loop that runs once too often takes that for a
//! datum, and so does one that forgets to stop. So the trial counts only if the reply has a question of its own,
//! and is otherwise left to the teacher.

use super::Examiner;
use super::marker::transcript;
use super::outcome::Outcome;
use super::trial::{Trial, is_costly};
use crate::grade::languages::{Manner, Run, Source};
use crate::grade::listing::TokenKind;
use crate::grade::transcript::{Question, Transcript};
use crate::grade::verdict::{Halt, Status, Verdict};

/// What may end a program whose code has it, the likeliest first.
const REPLIES: [&str; 26] = [
    "n", "N", "no", "No", "NO", "q", "Q", "x", "X", "e", "f", "esci", "fine", "stop", "basta", "exit", "s",
    "S", "si", "SI", "y", "Y", "0", "2", "1", "3",
];
/// These end a program that looks only for a yes.
const USUAL_REPLIES: [&str; 2] = ["n", "0"];
/// Where each try may last until the time limit, only so many are made.
const SLOW_TRIES: usize = 3;

/// A trial with a reply, which has gone better than any without.
pub enum Replied {
    Sure(Trial),
    Unsure(Trial),
}

impl Examiner<'_> {
    pub(super) fn trial_with_a_reply(&mut self, failed: &Trial) -> Result<Option<Replied>, Halt> {
        let failing: Vec<usize> =
            (0..failed.runs.len()).filter(|&place| failed.outcomes()[place].failure().is_some()).collect();
        // The first cases are often the odd ones, which may fail for a reason of their own.
        let Some(&place) = failing.get(failing.len() / 2).filter(|_| self.may_change_the_input()) else {
            return Ok(None);
        };
        let mut seen: Vec<Run> = failed.runs[place].iter().cloned().collect();
        let mut unsure = None;
        for manner in self.manners_with_a_reply(failed, place) {
            let run = self.run(&self.paper.cases[place], manner)?;
            if is_costly(&run) || seen.iter().any(|earlier| shows_the_same(earlier, &run)) {
                continue;
            }
            seen.push(run);
            let trial = self.trial(manner, Vec::new(), self.paper.own)?;
            if !trial.is_better_than(failed) || printouts(&trial).any(answers_after_the_reply) {
                continue;
            }
            if printouts(&trial).all(asks_for_the_reply) {
                return Ok(Some(Replied::Sure(trial)));
            }
            unsure.get_or_insert(Replied::Unsure(trial));
        }
        Ok(unsure)
    }

    fn manners_with_a_reply(&self, failed: &Trial, place: usize) -> Vec<Manner> {
        let (case, outcome) = (&self.paper.cases[place], &failed.outcomes()[place]);
        let usual = Manner { flushes_input: self.program.flushes_input(), ..failed.manner };
        let mut layouts = vec![usual, Manner { word_per_line: true, ..usual }];
        layouts.dedup_by_key(|layout| layout.input(case));
        // A sanitizer may stop an endless loop only when its sum overflows.
        let is_slow = outcome.fails_with(Status::Time)
            || (outcome.fails_with(Status::Crashed) && self.program.can_run_unchecked());
        let literals = literals(self.source);
        let is_likely =
            |reply: &&str| literals.contains(reply) || (!is_slow && USUAL_REPLIES.contains(reply));
        let replies: Vec<&str> = REPLIES.into_iter().filter(is_likely).collect();
        let replying =
            |layout: Manner| replies.iter().map(move |&reply| Manner { reply: Some(reply), ..layout });
        layouts.into_iter().flat_map(replying).take(if is_slow { SLOW_TRIES } else { usize::MAX }).collect()
    }

    /// Takes the mark off a verdict, if the trial with an unsure reply would earn more.
    pub(super) fn doubting_the_reply(&self, verdict: Verdict, replied: &Trial) -> Verdict {
        let possible = self.points(replied.accepted(), replied.runs.len());
        if verdict.points.is_none_or(|points| points >= possible) {
            return verdict;
        }
        let doubt = format!(
            "Il programma va meglio se dopo i dati riceve anche `{}`. Guarda il codice: può chiedere se continuare, oppure non fermarsi quando dovrebbe.",
            replied.manner.reply.unwrap_or_default()
        );
        Verdict { doubt: Some(doubt), ..verdict }.proposing(possible.min(self.share()))
    }
}

/// The texts, characters and numbers that are written in it, without their quotes.
fn literals(source: &Source) -> Vec<&str> {
    let code = &source.main().text;
    let tokens = source.language.tokens(code).into_iter();
    let literals = tokens.filter(|token| matches!(token.kind, TokenKind::Text | TokenKind::Number));
    literals.map(|token| code[token.range].trim_matches(['"', '\''])).collect()
}

/// A last pause takes a reply too, and nothing comes of it.
fn shows_the_same(one: &Run, other: &Run) -> bool {
    match (one, other) {
        (Run::Printed(one, _), Run::Printed(other, _)) => {
            one.text() == other.text() && one.files == other.files
        }
        _ => one == other,
    }
}

fn printouts(trial: &Trial) -> impl Iterator<Item = (&Transcript, &Outcome)> {
    trial.runs.iter().zip(trial.outcomes()).filter_map(|(run, outcome)| Some((transcript(run)?, outcome)))
}

/// Where an accepted answer ends, if that is known.
fn end_of_answer(outcome: &Outcome) -> Option<usize> {
    outcome.marks.iter().map(|mark| mark.end).max().filter(|_| outcome.is_accepted())
}

/// Then the reply has been one more datum.
fn answers_after_the_reply((printed, outcome): (&Transcript, &Outcome)) -> bool {
    end_of_answer(outcome).is_some_and(|end| end > printed.last_input_place())
}

/// Whether the last read follows the answer, with a question that no datum had.
fn asks_for_the_reply((printed, outcome): (&Transcript, &Outcome)) -> bool {
    let questions = printed.questions();
    let Some((last, earlier)) = questions.split_last() else { return false };
    let Some(line) = last.last_line() else { return false };
    // A right answer that is not marked, as in a file, may have come at any time.
    let follows_the_answer = end_of_answer(outcome).map_or(!outcome.is_right(), |end| end <= line.start);
    let is_new =
        earlier.iter().filter_map(Question::last_line).all(|other| other.letters() != line.letters());
    follows_the_answer && is_new && line.text.trim_end().ends_with(['?', ':', ')', ']', '>'])
}
