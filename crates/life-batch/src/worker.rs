//! One thread's working memory, which takes a job's boards through all their generations.

use std::ops::ControlFlow;

use life_bitpacked::Workspace;
use life_core::matrix::Value;
use life_core::{Config, Result, Rule};
use life_kernel::{Kernel, Stepper, Words};

use crate::cost::{self, GENERATIONS_PER_PACKING, PICOSECONDS_BETWEEN_POLLS};
use crate::cycles::CycleDetector;
use crate::group::Group;
use crate::is_worth_groups;
use crate::plan::{Job, Plan};
use crate::shared::SharedSlice;
use crate::work_queue::Report;

/// The generations between checks of a group for a cycle. Most checks end at the first cell.
const GROUP_CYCLE_CHECK_INTERVAL: u64 = 4;

/// The same for a single board, which is quicker in long calls. Most common periods divide this.
const BOARD_CYCLE_CHECK_INTERVAL: u64 = 960;

/// Where the boards come from, and where each frame goes.
pub(crate) enum Buffers<'a, T> {
    InPlace(SharedSlice<'a, T>),
    Cells { boards: &'a [T], frames: SharedSlice<'a, T> },
    Populations { boards: &'a [T], counts: SharedSlice<'a, u64> },
}

pub(crate) struct Worker {
    kernel: Kernel,
    group: Option<GroupMemory>,
    board: Workspace,
    board_rule: Rule,
    cycles: CycleDetector,
    /// The estimated time since the last report.
    unreported_picoseconds: u64,
    /// The generations since then, summed over the boards.
    unreported_generations: u128,
}

struct GroupMemory {
    group: Group,
    /// Room for the group's cells as boards, or for their counts.
    scratch: Words,
}

impl Worker {
    /// Within the memory limit of `config`, it does without groups, and then without finding cycles.
    pub(crate) fn new(kernel: Kernel, config: &Config, plan: &Plan<'_>) -> Result<Self> {
        let Plan { width, height, edges, .. } = *plan;
        let stepper = Stepper::new(kernel, config.rule());
        // A group needs three buffers of this size: its cells, a scratch copy, and a snapshot for
        // finding cycles. The fourth share is left for a single board.
        let has_group = is_worth_groups(width, height, plan.pairing.len())
            && 4 * Group::bytes(&stepper, width, height) <= config.memory_limit();
        let mut group = None;
        if has_group {
            let cells = Group::new(stepper, width, height, edges)?;
            group = Some(GroupMemory { scratch: Words::new(cells.bits().len())?, group: cells });
        }

        // A board's earlier state is half as large as its workspace.
        let two_thirds = config.clone().with_memory_limit(config.memory_limit() / 3 * 2);
        let (board, has_room) = match Workspace::with_kernel(&two_thirds, kernel) {
            Ok(board) => (board, true),
            Err(_) => (Workspace::with_kernel(config, kernel)?, false),
        };
        Ok(Self {
            kernel,
            group,
            board,
            board_rule: config.rule(),
            cycles: CycleDetector::new(has_room),
            unreported_picoseconds: 0,
            unreported_generations: 0,
        })
    }

    pub(crate) fn group_capacity(&self) -> Option<usize> {
        self.group.as_ref().map(|memory| memory.group.capacity())
    }

    pub(crate) fn run<T: Value>(
        &mut self,
        plan: &Plan<'_>,
        job: &Job,
        buffers: &Buffers<'_, T>,
        report: Report<'_>,
    ) -> ControlFlow<()> {
        let boards = match job {
            Job::Group(boards) => boards,
            Job::Alone(board) => std::slice::from_ref(board),
        };
        let is_group = matches!(job, Job::Group(_));
        let rule = *plan.rule(boards[0]);
        let per_generation =
            cost::picoseconds_per_generation(plan.width, plan.height, boards.len());
        let current = CurrentJob {
            is_group,
            boards: boards.len(),
            picoseconds_per_generation: per_generation.saturating_mul(cost::slowness(rule)),
        };
        let per_packing = per_generation.saturating_mul(GENERATIONS_PER_PACKING);

        match &mut self.group {
            Some(memory) if is_group => {
                memory.load(plan, boards, buffers);
                self.cycles.restart(GROUP_CYCLE_CHECK_INTERVAL);
            }
            _ => {
                self.load_alone(plan, boards[0], buffers);
                self.cycles.restart(BOARD_CYCLE_CHECK_INTERVAL);
            }
        }
        let mut generation = 0;
        for (frame, target) in plan.frames().enumerate() {
            self.advance(&current, generation, target, report)?;
            generation = target;
            let first = frame * plan.pairing.len();
            match &mut self.group {
                Some(memory) if is_group => memory.record(first, boards, buffers),
                _ => self.record_alone(first, boards[0], buffers),
            }
            let is_count = matches!(buffers, Buffers::Populations { .. });
            self.report_if_due(if is_count { per_generation } else { per_packing }, report)?;
        }
        ControlFlow::Continue(())
    }

    fn advance(
        &mut self,
        current: &CurrentJob,
        mut generation: u64,
        target: u64,
        report: Report<'_>,
    ) -> ControlFlow<()> {
        let between_polls = (PICOSECONDS_BETWEEN_POLLS / current.picoseconds_per_generation)
            .max(GENERATIONS_PER_PACKING);
        while generation < target {
            let before = generation;
            generation = self.cycles.skip(generation, target);
            let until_check = self.cycles.until_next_check(generation);
            let steps = (target - generation).min(until_check).min(between_polls);
            generation += steps;
            let bits = match &mut self.group {
                Some(GroupMemory { group, .. }) if current.is_group => {
                    group.step(steps);
                    group.bits()
                }
                _ => {
                    self.board.advance_loaded(steps);
                    self.board.loaded_bits()
                }
            };
            self.cycles.check(generation, bits);
            self.unreported_generations += u128::from(generation - before) * current.boards as u128;
            self.report_if_due(current.picoseconds_per_generation.saturating_mul(steps), report)?;
        }
        ControlFlow::Continue(())
    }

    /// Counts time that was spent, and reports once there has been enough.
    fn report_if_due(&mut self, picoseconds: u64, report: Report<'_>) -> ControlFlow<()> {
        self.unreported_picoseconds = self.unreported_picoseconds.saturating_add(picoseconds);
        if self.unreported_picoseconds < PICOSECONDS_BETWEEN_POLLS {
            return ControlFlow::Continue(());
        }
        self.unreported_picoseconds = 0;
        report(std::mem::take(&mut self.unreported_generations))
    }

    fn load_alone<T: Value>(&mut self, plan: &Plan<'_>, board: usize, buffers: &Buffers<'_, T>) {
        let rule = *plan.rule(board);
        if rule != self.board_rule {
            self.board.set_rule(rule);
            self.board_rule = rule;
        }
        match buffers {
            Buffers::InPlace(boards) => {
                boards.for_each_contiguous(0, &[board], |_, cells| self.board.load(cells));
            }
            Buffers::Cells { boards, .. } | Buffers::Populations { boards, .. } => {
                self.board.load(cells_of(plan, boards, board));
            }
        }
    }

    /// `first` is the number in the result of the frame's first board.
    fn record_alone<T: Value>(&self, first: usize, board: usize, buffers: &Buffers<'_, T>) {
        match buffers {
            Buffers::InPlace(frames) | Buffers::Cells { frames, .. } => {
                frames.for_each_contiguous(first, &[board], |_, cells| self.board.store(cells));
            }
            Buffers::Populations { counts, .. } => {
                let population = self.kernel.count_ones(self.board.loaded_bits());
                counts.for_each_contiguous(first, &[board], |_, count| count[0] = population);
            }
        }
    }
}

/// What is being advanced.
struct CurrentJob {
    is_group: bool,
    boards: usize,
    picoseconds_per_generation: u64,
}

impl GroupMemory {
    fn load<T: Value>(&mut self, plan: &Plan<'_>, boards: &[usize], buffers: &Buffers<'_, T>) {
        self.group.set_rules(boards.iter().map(|&board| plan.rule(board)));
        // Earlier boards in the unused places would delay a repeat.
        self.group.clear();
        match buffers {
            Buffers::InPlace(all) => all.for_each_contiguous(0, boards, |position, cells| {
                self.group.pack(position, cells.chunks(plan.board_len()));
            }),
            Buffers::Cells { boards: all, .. } | Buffers::Populations { boards: all, .. } => {
                self.group.pack(0, boards.iter().map(|&board| cells_of(plan, all, board)));
            }
        }
        self.group.transpose();
    }

    fn record<T: Value>(&mut self, first: usize, boards: &[usize], buffers: &Buffers<'_, T>) {
        let Self { group, scratch } = self;
        match buffers {
            Buffers::InPlace(frames) | Buffers::Cells { frames, .. } => {
                group.copy_as_boards(scratch);
                frames.for_each_contiguous(first, boards, |position, cells| {
                    group.unpack_copy(&scratch[position..], cells);
                });
            }
            Buffers::Populations { counts, .. } => {
                let populations = &mut scratch[..group.capacity()];
                group.count(populations);
                counts.for_each_contiguous(first, boards, |position, counts| {
                    counts.copy_from_slice(&populations[position..][..counts.len()]);
                });
            }
        }
    }
}

fn cells_of<'a, T>(plan: &Plan<'_>, boards: &'a [T], board: usize) -> &'a [T] {
    &boards[plan.pairing.board(board) * plan.board_len()..][..plan.board_len()]
}
