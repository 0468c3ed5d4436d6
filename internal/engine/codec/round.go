package codec

import (
	"bytes"
	"slices"
)

// briefDecimals is finer than any screen shows, and halves the size of a replay with physics.
const briefDecimals = 3

// appendRounded adds JSON to dst with its numbers rounded to at most briefDecimals. Numbers with an
// exponent stay as they are.
func appendRounded(dst, src []byte) []byte {
	if bytes.IndexByte(src, '.') < 0 {
		return append(dst, src...)
	}
	copied := 0
	for i := 0; i < len(src); i++ {
		switch src[i] {
		case '"':
			for i++; i < len(src) && src[i] != '"'; i++ {
				if src[i] == '\\' {
					i++
				}
			}
		case '.':
			end := i + 1
			for end < len(src) && isDigit(src[end]) {
				end++
			}
			hasExponent := end < len(src) && src[end]|0x20 == 'e'
			if cut := i + 1 + briefDecimals; end > cut && !hasExponent {
				dst = append(dst, src[copied:cut]...)
				if src[cut] >= '5' {
					dst = roundUp(dst)
				}
				dst, copied = trimFraction(dst), end
			}
			i = end - 1
		}
	}
	return append(dst, src[copied:]...)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// roundUp adds one in the last place of the number that ends text.
func roundUp(text []byte) []byte {
	i := len(text) - 1
	for ; i >= 0 && (text[i] == '9' || text[i] == '.'); i-- {
		if text[i] == '9' {
			text[i] = '0'
		}
	}
	if i >= 0 && isDigit(text[i]) {
		text[i]++
		return text
	}
	return slices.Insert(text, i+1, '1')
}

// trimFraction drops the zeros that end a number with a point, and then the point if it is last.
func trimFraction(text []byte) []byte {
	end := len(text)
	for text[end-1] == '0' {
		end--
	}
	if text[end-1] == '.' {
		end--
	}
	return text[:end]
}
