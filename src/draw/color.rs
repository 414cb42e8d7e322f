//! Colours, and the four that a theme consists of.

/// `0xrrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub u32);

impl Color {
    pub const WHITE: Self = Self::rgb(0xffffff);
    pub const BLACK: Self = Self::rgb(0x17151a);
    pub const GOLD: Self = Self::rgb(0xf2bc3c);
    pub const WATER: Self = Self::rgb(0x5aa9dd);
    pub const LEAF: Self = Self::rgb(0x3f8a4f);
    pub const RED: Self = Self::rgb(0xd63b34);
    pub const WOOD: Self = Self::rgb(0xb9834e);
    pub const STEEL: Self = Self::rgb(0xb9c2cc);
    pub const BLUE: Self = Self::rgb(0x2f7de1);

    pub const fn rgb(rgb: u32) -> Self {
        Self(rgb << 8 | 0xff)
    }

    pub fn parse(hex: &str) -> Option<Self> {
        u32::from_str_radix(hex.strip_prefix('#')?, 16).ok().map(Self::rgb)
    }

    pub fn mix(self, other: Self, percent: u32) -> Self {
        let (own, other) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        Self(u32::from_be_bytes(std::array::from_fn(|i| {
            ((u32::from(own[i]) * (100 - percent) + u32::from(other[i]) * percent) / 100) as u8
        })))
    }

    pub fn faded(self, percent: u32) -> Self {
        Self(self.0 & !0xff | (percent * 255 / 100))
    }

    pub fn is_dark(self) -> bool {
        let [red, green, blue, _] = self.0.to_be_bytes().map(u32::from);
        3 * red + 6 * green + blue < 1300
    }

    /// Pure black or pure white, whichever it is nearer to on white paper.
    pub fn inked(self) -> Self {
        let [red, green, blue, _] = Self::WHITE.mix(self, self.opacity()).0.to_be_bytes().map(u32::from);
        if 3 * red + 6 * green + blue < 1150 { Self::rgb(0) } else { Self::WHITE }
    }

    /// Black or white, whichever reads on it.
    pub fn lettering(self) -> Self {
        if self.is_dark() { Self::WHITE } else { Self::BLACK }
    }

    /// `#rrggbb`.
    pub fn hex(self) -> String {
        format!("#{:06x}", self.0 >> 8)
    }

    pub fn opacity(self) -> u32 {
        ((self.0 & 0xff) * 100).div_ceil(255)
    }
}

impl serde::Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.hex())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Theme {
    pub paper: Color,
    pub ink: Color,
    pub floor: Color,
    pub accent: Color,
}

impl Theme {
    /// For paper. The element takes its own from CSS.
    pub const PRINT: Self = Self {
        paper: Color::WHITE,
        ink: Color::rgb(0x2b2620),
        floor: Color::rgb(0xfffdf6),
        accent: Color::rgb(0xc8372d),
    };

    /// For a photocopier.
    pub const INK: Self = Self { paper: Color::WHITE, ink: Color::rgb(0), floor: Color::WHITE, accent: Color::rgb(0) };

    /// Whether pictures in it are to have no colour or grey.
    pub fn is_ink(&self) -> bool {
        *self == Self::INK
    }

    /// One of two values, for a light theme and for a dark one.
    pub fn pick<T>(&self, light: T, dark: T) -> T {
        if self.paper.is_dark() { dark } else { light }
    }
}
