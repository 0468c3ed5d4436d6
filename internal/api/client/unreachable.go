package client

import "errors"

// IsUnreachable reports whether err is a failure to reach a server, which may pass.
func IsUnreachable(err error) bool {
	_, ok := errors.AsType[unreachable](err)
	return ok
}
