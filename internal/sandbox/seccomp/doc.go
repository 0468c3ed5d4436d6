// Package seccomp makes the filter that keeps a confined program from the parts of Linux that no bot needs.
package seccomp
