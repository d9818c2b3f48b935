//! Finding a character of a text that is not ASCII, in constant time.

/// A `u64` has two bits for each.
const CHARS_IN_BLOCK: usize = 32;

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Block {
    start: u32,
    /// For each character, from the low bits up, its bytes beyond the first.
    extra_bytes: u64,
}

impl Block {
    #[inline]
    fn offset(self, place: usize) -> usize {
        let pairs = self.extra_bytes & ((1 << (2 * place)) - 1);
        let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
        let bytes = (fours + (fours >> 4)) & 0x0F0F_0F0F_0F0F_0F0F;
        self.start as usize + place + (bytes.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }
}

/// It covers only as much of its text as has been asked about, so a text that is never indexed costs nothing.
/// The text may grow. The last block may be incomplete, and so the index stops before it.
#[derive(Clone, Default)]
pub struct CharacterIndex {
    blocks: Vec<Block>,
}

impl CharacterIndex {
    /// What it takes when it covers so many characters.
    pub fn bytes_for(chars: usize) -> usize {
        chars / CHARS_IN_BLOCK * size_of::<Block>()
    }

    /// The offset of a character, which must be in the text.
    #[inline]
    pub fn offset(&mut self, text: &[u8], index: usize) -> usize {
        match self.blocks.get(index / CHARS_IN_BLOCK) {
            Some(block) => block.offset(index % CHARS_IN_BLOCK),
            None => self.offset_beyond(text, index),
        }
    }

    fn offset_beyond(&mut self, text: &[u8], index: usize) -> usize {
        while self.blocks.len() <= index / CHARS_IN_BLOCK {
            if !self.add_block(text) {
                return (0..index % CHARS_IN_BLOCK)
                    .fold(self.end(text), |offset, _| offset + width(text[offset]));
            }
        }
        self.offset(text, index)
    }

    /// How many characters come before a character's offset.
    pub fn count_before(&mut self, text: &[u8], offset: usize) -> usize {
        while self.end(text) < offset && self.add_block(text) {}
        let block = self.blocks.partition_point(|block| block.start as usize <= offset).saturating_sub(1);
        let start = self.blocks.get(block).map_or(0, |block| block.start as usize);
        block * CHARS_IN_BLOCK + text[start..offset].iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
    }

    /// The offset after the last block.
    fn end(&self, text: &[u8]) -> usize {
        let last = self.blocks.last().map(|block| block.offset(CHARS_IN_BLOCK - 1));
        last.map_or(0, |last| last + width(text[last]))
    }

    /// Whether the text had enough characters for one more.
    fn add_block(&mut self, text: &[u8]) -> bool {
        let start = self.end(text);
        let (mut offset, mut extra_bytes) = (start, 0);
        if text.len() - start < CHARS_IN_BLOCK {
            return false;
        }
        for place in 0..CHARS_IN_BLOCK {
            let Some(bytes) = text.get(offset).copied().map(width) else { return false };
            extra_bytes |= (bytes as u64 - 1) << (2 * place);
            offset += bytes;
        }
        self.blocks.push(Block { start: start as u32, extra_bytes });
        true
    }
}

/// The bytes of the character that starts with this one.
#[inline]
pub fn width(first_byte: u8) -> usize {
    match first_byte {
        ..0x80 => 1,
        0x80..0xE0 => 2,
        0xE0..0xF0 => 3,
        0xF0.. => 4,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::random::Draws;

    #[test]
    fn it_agrees_with_counting_while_the_text_grows() {
        let (mut draws, mut text, mut index) =
            (Draws::from_seed(1), String::new(), CharacterIndex::default());
        for length in 1..500 {
            text.push(if length < 70 { '🃏' } else { ['a', 'è', '€', '🃏'][draws.index(4)] });
            for place in [draws.index(length), length - 1] {
                let offset = text.char_indices().nth(place).unwrap().0;
                assert_eq!(CharacterIndex::default().count_before(text.as_bytes(), offset), place);
                assert_eq!(index.offset(text.as_bytes(), place), offset);
            }
        }
    }
}
