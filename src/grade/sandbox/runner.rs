//! Runs one program on case after case.

use std::io;

#[cfg(target_os = "linux")]
use super::forker::Forker;
use super::{Finished, Job, Limits, Sandbox};
use crate::exercise::files::Files;
use crate::exercise::launch::Launch;

/// Variables of the environment that say how to run one case. They hold no blanks.
pub type Settings = [(&'static str, String)];

pub struct Runner {
    sandbox: Sandbox,
    job: Job,
    #[cfg(target_os = "linux")]
    forker: Option<Forker>,
}

impl Runner {
    /// Starts the program anew for each case.
    pub fn new(sandbox: &Sandbox, job: Job) -> Runner {
        Runner {
            sandbox: sandbox.clone(),
            job,
            #[cfg(target_os = "linux")]
            forker: None,
        }
    }

    /// For a program of our own that can act as a forker. Where it does not, it is started anew.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables, reason = "only Linux forks"))]
    pub fn forking(sandbox: &Sandbox, job: Job, limits: Limits) -> io::Result<Runner> {
        Ok(Runner {
            #[cfg(target_os = "linux")]
            forker: Forker::start(sandbox, &job, limits)?,
            ..Runner::new(sandbox, job)
        })
    }

    pub fn run(&mut self, settings: &Settings, input: &[u8], limits: Limits) -> io::Result<Finished> {
        self.run_with(&[], settings.into(), input, limits)
    }

    /// Runs it with the arguments, files and draws of `launch`. Also gives the files that are there at
    /// the end.
    pub fn launch(
        &mut self,
        launch: &Launch,
        settings: &Settings,
        input: &[u8],
        limits: Limits,
    ) -> io::Result<(Finished, Files)> {
        let (mut settings, scratch) = (settings.to_vec(), self.job.scratch.clone());
        if !launch.draws.is_empty() {
            settings
                .push(("GIOCO_DRAWS", launch.draws.iter().map(u32::to_string).collect::<Vec<_>>().join(",")));
        }
        let filled = scratch.iter().try_for_each(|scratch| scratch.fill(&launch.files));
        let finished = filled.and_then(|()| self.run_with(&launch.arguments, settings, input, limits));
        let files = scratch.map(|scratch| scratch.empty(limits)).transpose()?;
        Ok((finished?, files.unwrap_or_default()))
    }

    fn run_with(
        &mut self,
        arguments: &[String],
        settings: Vec<(&'static str, String)>,
        input: &[u8],
        limits: Limits,
    ) -> io::Result<Finished> {
        #[cfg(target_os = "linux")]
        if let Some(forker) = &mut self.forker {
            return forker.run(&self.sandbox, arguments, &settings, input, limits);
        }
        let mut job = self.job.clone().with_arguments(arguments);
        job.environment.extend(settings.into_iter().map(|(name, value)| (name, value.into())));
        self.sandbox.run(&job, input, limits)
    }
}
