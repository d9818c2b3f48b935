//! The points of a submission that passed `passed` cases of `cases`, but not all. `baseline` is
//! what a constant answer would pass.

use super::rounded;
use crate::exercise::Task;
use crate::publish::number;

pub fn partial_points(task: &Task, passed: usize, cases: usize, baseline: usize) -> f64 {
    rounded(task.points * task.partial * passed.saturating_sub(baseline) as f64 / (cases - baseline) as f64)
}

/// The same sum, for a student who expects points in proportion to the cases. `None` where that is what they get.
pub fn reckoning(task: &Task, passed: usize, cases: usize, baseline: usize) -> Option<String> {
    let points = partial_points(task, passed, cases, baseline);
    if points == rounded(task.points * passed as f64 / cases as f64) {
        return None;
    }
    let mut text = format!(
        "Il conto dei punti: {} × {}% × {}/{} = {}.",
        number(task.points),
        number(task.partial * 100.0),
        passed.saturating_sub(baseline),
        cases - baseline,
        number(points)
    );
    if task.partial < 1.0 {
        text += " La percentuale è il massimo per chi non supera tutti i casi.";
    }
    if baseline > 0 {
        text += &format!(
            " Dal conto si tolgono tanti casi quanti ne supererebbe chi dà sempre la stessa risposta: qui {baseline} su {cases}."
        );
    }
    Some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn task() -> Task {
        Task { points: 8.0, ..Task::new(String::new(), String::new(), Default::default()) }
    }

    #[test]
    fn only_cases_beyond_a_constant_answer_earn_points() {
        assert_eq!(partial_points(&task(), 52, 63, 30), 3.73);
        assert_eq!(partial_points(&task(), 30, 63, 30), 0.0);
        assert_eq!(partial_points(&task(), 10, 63, 30), 0.0);
        assert_eq!(partial_points(&task(), 5, 10, 0), 2.8);
    }

    #[test]
    fn points_that_are_not_in_proportion_are_explained() {
        let whole = Task { partial: 1.0, ..task() };
        assert_eq!(
            reckoning(&whole, 9, 11, 1).unwrap(),
            "Il conto dei punti: 8 × 100% × 8/10 = 6,4. Dal conto si tolgono tanti casi quanti ne supererebbe chi dà sempre la stessa risposta: qui 1 su 11."
        );
        assert_eq!(
            reckoning(&task(), 5, 10, 0).unwrap(),
            "Il conto dei punti: 8 × 70% × 5/10 = 2,8. La percentuale è il massimo per chi non supera tutti i casi."
        );
        assert_eq!([reckoning(&whole, 5, 10, 0), reckoning(&task(), 0, 10, 3)], [None, None]);
    }
}
