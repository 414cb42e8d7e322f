use std::fmt;

/// A refusal, with a message that names its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<str>);

/// The result of anything that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(message: fmt::Arguments) -> Self {
        Self(fmt::format(message).into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error`] as `format!` builds a string.
macro_rules! error {
    ($($message:tt)*) => { $crate::Error::new(format_args!($($message)*)) };
}

/// Returns an [`Error`] unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)*) => {
        if !$holds {
            return Err(error!($($message)*));
        }
    };
}

/// Faults a JSON value unless the condition holds. Reading goes on either way.
macro_rules! check {
    ($holds:expr, $node:expr => $($message:tt)*) => {
        if !$holds {
            $node.fault(format_args!($($message)*));
        }
    };
}
