// Package release holds the tests of the whole product: that the manual's commands run, and that
// what earlier releases promised and stored still holds.
package release
