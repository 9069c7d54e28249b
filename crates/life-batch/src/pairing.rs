//! Maps each output board to its input board, rule and number of generations, using NumPy-style
//! broadcasting.

/// One dimension of the array of output boards.
///
/// Each output board is computed from an input board, a rule and a generation count, which come
/// from three input arrays. A *stride* is how far the index into one of those arrays moves for each
/// step along this axis. As in NumPy broadcasting, a stride of 0 reuses the same element.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// Length of the axis.
    pub len: usize,
    /// Stride in the array of input boards, counted in boards.
    pub board_stride: usize,
    /// Stride in the array of rules.
    pub rule_stride: usize,
    /// Stride in the array of generation counts.
    pub length_stride: usize,
}

/// A mapping from each output board to its input board, rule and generation count. The output
/// boards form a multidimensional array, and the vector describes its axes, outermost first.
#[derive(Clone, Debug)]
pub(crate) struct Pairing(pub(crate) Vec<Axis>);

impl Pairing {
    /// Pairs board *i* with rule *i*. A single board is paired with every rule, and a single rule
    /// with every board. Returns `None` if the two counts differ and neither is 1.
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
