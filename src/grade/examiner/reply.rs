//! Programs that offer another round, and so go on reading when a case's input is over.
//!
//! Such a program is given one more line, its *reply*. But a loop that runs once too often takes that for a
//! datum, and so does one that forgets to stop. So the trial counts only if the reply has a question of its own,
//! and is otherwise left to the teacher.

use indexmap::IndexSet;

use super::Examiner;
use super::marker::transcript;
use super::outcome::Outcome;
use super::trial::{Trial, is_costly};
use crate::exercise::Case;
use crate::grade::languages::{Manner, Run};
use crate::grade::transcript::{Question, Transcript};
use crate::grade::verdict::{Halt, Status, Verdict};

/// These are tried on every program.
const USUAL_REPLIES: [&str; 5] = ["n", "0", "2", "N", "no"];
/// A program that names one of these probably ends at it, so they are tried first.
const NAMED_REFUSALS: [&str; 16] =
    ["n", "N", "no", "No", "NO", "q", "Q", "x", "X", "e", "f", "esci", "fine", "stop", "basta", "exit"];
/// These end a program that asks whether to leave, so they are tried last, and only if it names them.
const NAMED_ASSENTS: [&str; 8] = ["s", "S", "si", "SI", "y", "Y", "1", "3"];
/// The search ends after so many runs that may have lasted until the time limit.
const MAX_SLOW_RUNS: usize = 4;

/// A trial with a reply, which has gone better than any without.
pub enum Replied {
    Sure(Trial),
    Unsure(Trial),
}

impl Examiner<'_> {
    pub(super) fn trial_with_a_reply(&mut self, failed: &Trial) -> Result<Option<Replied>, Halt> {
        let is_doubtful =
            |&place: &usize| failed.runs[place].is_some() && !failed.outcomes()[place].is_right();
        let doubtful: Vec<usize> = (0..failed.runs.len()).filter(is_doubtful).collect();
        // The first cases are often the odd ones, which may fail for a reason of their own.
        let Some(&place) = doubtful.get(doubtful.len() / 2).filter(|_| self.may_change_the_input()) else {
            return Ok(None);
        };
        let case = &self.paper.cases[place];
        let mut seen: Vec<Run> = failed.runs[place].iter().cloned().collect();
        let (mut unsure, mut slow_runs) = (None, 0);
        for manner in self.manners_with_a_reply(failed.manner, case) {
            if slow_runs == MAX_SLOW_RUNS {
                break;
            }
            let run = self.run(case, manner)?;
            slow_runs += usize::from(self.may_have_been_slow(&run));
            if is_costly(&run) || seen.contains(&run) {
                continue;
            }
            seen.push(run);
            let reply = manner.reply.unwrap_or_default();
            let trial = self.trial(manner, Vec::new(), self.paper.own)?;
            if !trial.is_better_than(failed) || printouts(&trial).any(answers_after_the_reply) {
                continue;
            }
            if printouts(&trial).all(|(printed, outcome)| asks_for(reply, printed, outcome)) {
                return Ok(Some(Replied::Sure(trial)));
            }
            unsure.get_or_insert(Replied::Unsure(trial));
        }
        Ok(unsure)
    }

    fn manners_with_a_reply(&self, manner: Manner, case: &Case) -> Vec<Manner> {
        let usual = Manner { flushes_input: self.program.flushes_input(), ..manner };
        let mut layouts = vec![usual, Manner { word_per_line: true, ..usual }];
        layouts.dedup_by_key(|layout| layout.input(case));
        let literals = self.source.literals();
        let is_named = |reply: &&str| literals.contains(reply);
        let mut replies: IndexSet<&str> = NAMED_REFUSALS.into_iter().filter(is_named).collect();
        replies.extend(USUAL_REPLIES);
        replies.extend(NAMED_ASSENTS.into_iter().filter(is_named));
        let replying =
            |layout: Manner| replies.iter().map(move |&reply| Manner { reply: Some(reply), ..layout });
        layouts.into_iter().flat_map(replying).collect()
    }

    /// A sanitizer may stop an endless loop only when its sum overflows.
    fn may_have_been_slow(&self, run: &Run) -> bool {
        let Run::Failed(failure) = run else { return false };
        failure.status == Status::Time
            || (failure.status == Status::Crashed && self.program.can_run_unchecked())
    }
}

/// Takes the mark off a verdict, if the one that an unsure reply gives could be better.
pub fn doubting_the_reply(verdict: Verdict, replied: &Verdict, reply: &str) -> Verdict {
    let may_be_better = replied.earned().is_none() || replied.earned() > verdict.points;
    if verdict.points.is_none() || !may_be_better {
        return verdict;
    }
    let doubt = format!(
        "Il programma va meglio se dopo i dati riceve anche `{reply}`. Guarda il codice: può chiedere se continuare, oppure non fermarsi quando dovrebbe."
    );
    Verdict { doubt: Some(doubt), points: None, ..verdict }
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
fn asks_for(reply: &str, printed: &Transcript, outcome: &Outcome) -> bool {
    let questions = printed.questions();
    let Some((last, earlier)) = questions.split_last() else { return false };
    let Some(line) = last.last_line() else { return false };
    // A right answer that is not marked, as in a file, may have come at any time.
    let follows_the_answer = end_of_answer(outcome).map_or(!outcome.is_right(), |end| end <= line.start);
    let is_new =
        earlier.iter().filter_map(Question::last_line).all(|other| other.letters() != line.letters());
    let is_a_question = line.text.contains(['?', '/'])
        || line.text.trim_end().ends_with([':', ')', ']', '>'])
        || line.text.split(|c: char| !c.is_alphanumeric()).any(|word| word == reply);
    follows_the_answer && is_new && is_a_question
}
