package player

import (
	"context"
	"net"
	"syscall"
)

func dialBot(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if tcp, ok := conn.(*net.TCPConn); ok {
		if raw, err := tcp.SyscallConn(); err == nil {
			return quickAckConn{tcp, raw}, nil
		}
	}
	return conn, err
}

// quickAckConn acknowledges what it reads at once. A server such as Python's writes its headers and its
// body apart, and holds back the body until then, which would otherwise cost it 40 ms in every step.
type quickAckConn struct {
	net.Conn
	raw syscall.RawConn
}

func (c quickAckConn) Read(p []byte) (int, error) {
	_ = c.raw.Control(func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.IPPROTO_TCP, syscall.TCP_QUICKACK, 1) })
	return c.Conn.Read(p)
}
