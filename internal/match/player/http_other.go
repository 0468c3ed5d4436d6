//go:build !linux

package player

import "net"

var dialBot = new(net.Dialer).DialContext
