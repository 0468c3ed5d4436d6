// Package reuse fills lists in the memory that they already have, so that play does not allocate. No list
// that it returns is nil, so that a view that is filled in place equals one that was read from JSON.
package reuse

// Resized returns a list of n items for the caller to overwrite, in list's memory if that has room.
func Resized[T any](list []T, n int) []T {
	if list == nil || cap(list) < n {
		return make([]T, n, 2*n)
	}
	return list[:n]
}

// Copy returns a copy of src, in dst's memory if that has room.
func Copy[T any](dst, src []T) []T {
	if dst == nil {
		dst = []T{}
	}
	return append(dst[:0], src...)
}
