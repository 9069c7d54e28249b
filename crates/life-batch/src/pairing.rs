//! Says which board, rule and number of generations make each board of a result.

/// One dimension of a result, as NumPy broadcasts it. A stride of 0 repeats one item.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The number of positions.
    pub len: usize,
    /// The boards from one position to the next.
    pub board_stride: usize,
    /// The rules from one position to the next.
    pub rule_stride: usize,
    /// The numbers of generations from one position to the next.
    pub length_stride: usize,
}

/// The axes of a result, the outermost first.
#[derive(Clone, Debug)]
pub(crate) struct Pairing(pub(crate) Vec<Axis>);

impl Pairing {
    /// Each board with its own rule. A single board goes with every rule, and a single rule with
    /// every board. `None` for any other numbers.
    pub(crate) fn in_order(boards: usize, rules: usize) -> Option<Self> {
        let len = if boards == 1 { rules } else { boards };
        let axis = Axis {
            len,
            board_stride: usize::from(boards != 1),
            rule_stride: usize::from(rules != 1),
            length_stride: 0,
        };
        (rules == 1 || rules == len).then(|| Self(vec![axis]))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|axis| axis.len).product()
    }

    pub(crate) fn board(&self, index: usize) -> usize {
        self.source(index, |axis| axis.board_stride)
    }

    pub(crate) fn rule(&self, index: usize) -> usize {
        self.source(index, |axis| axis.rule_stride)
    }

    pub(crate) fn length(&self, index: usize) -> usize {
        self.source(index, |axis| axis.length_stride)
    }

    fn source(&self, mut index: usize, stride: impl Fn(&Axis) -> usize) -> usize {
        let Some((outermost, inner)) = self.0.split_first() else { return 0 };
        let mut source = 0;
        for axis in inner.iter().rev() {
            source += index % axis.len * stride(axis);
            index /= axis.len;
        }
        source + index * stride(outermost)
    }
}
