package codec

import "reflect"

// These are the parts of Decode, for a reader that has a schema in place of a Go type. Both then take
// the same values, and word their errors alike.

// Within puts a key or an [index] in front of the path of an *Error.
func Within(step string, err error) error { return within(clip(step), err) }

// Mismatch is the error for a value that is not what want describes, as in "a list".
func Mismatch(want string, got []byte) error { return mismatch(want, got) }

// Integer reads a whole number.
func Integer(raw []byte, bounds *Bounds) (n int64, err error) {
	err = setInteger(reflect.ValueOf(&n).Elem(), raw, bounds)
	return n, err
}

// Float reads a finite number.
func Float(raw []byte, bounds *Bounds) (x float64, err error) {
	err = setFloat(reflect.ValueOf(&x).Elem(), raw, bounds)
	return x, err
}

// CheckText refuses a string that is not among choices, if there are any, or is of the wrong length.
func CheckText(text string, choices []string, length *Bounds) error {
	return checkText(text, &Shape{Choices: choices}, &Field{Len: length})
}

// CheckLength refuses a list of n items that is out of bounds.
func CheckLength(length *Bounds, n int) error {
	if length.contains(float64(n)) {
		return nil
	}
	return wrongLength(length, n)
}
