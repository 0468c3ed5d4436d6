package viewer

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/pkg/browser"

	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match/replay"
)

// assetsFolder is where this package's own sites keep the assets.
const assetsFolder = "_viewer/"

func (v *Viewer) site(pattern string, serve http.HandlerFunc) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /"+assetsFolder, http.StripPrefix("/"+assetsFolder, v.Assets()))
	mux.Handle("GET "+pattern, serve)
	return mux
}

// withPost adds to a site a handler for what its own pages post, and no other site's.
func withPost(site http.Handler, post http.HandlerFunc) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", site)
	mux.Handle("POST /", http.NewCrossOriginProtection().Handler(post))
	return mux
}

// File returns a site that shows one replay, read afresh for each visit. It refuses a file that is not one.
func (v *Viewer) File(path string) (http.Handler, error) {
	reader, err := replay.Open(path)
	if err != nil {
		return nil, err
	}
	reader.Close()
	match := Replay{Name: filepath.Base(path), Path: path, Assets: assetsFolder, Open: func() (io.ReadCloser, error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, fileio.Unreadable(path, err)
		}
		return file, nil
	}}
	return v.site("/{$}", func(w http.ResponseWriter, r *http.Request) { v.ServeReplay(w, r, match) }), nil
}

// usualAddress is tried first, because a browser remembers the theme by address.
const usualAddress = "127.0.0.1:7411"

// Server serves a site to the user's own browser.
type Server struct {
	// URL is the address to open.
	URL string
	// Public is true if other machines may be able to reach it.
	Public bool

	server *http.Server
	failed chan error
}

// Listen starts to serve at an address, or for an empty one on a free port of the loopback interface.
// The caller must Close the server.
func Listen(address string, site http.Handler) (*Server, error) {
	if _, err := strconv.Atoi(address); err == nil {
		address = "127.0.0.1:" + address
	}
	listener, err := listen(address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve the viewer: %w; choose another address with --listen, such as 127.0.0.1:0", err)
	}
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	ip := bound.Addr().Unmap()
	given, _, _ := net.SplitHostPort(address)
	s := &Server{Public: !ip.IsLoopback(), failed: make(chan error, 1)}
	s.server = &http.Server{Handler: ownHostOnly(site, ip, given), ReadHeaderTimeout: 30 * time.Second}
	if ip.IsUnspecified() {
		ip = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	s.URL = "http://" + netip.AddrPortFrom(ip, bound.Port()).String() + "/"
	go func() { s.failed <- s.server.Serve(listener) }()
	return s, nil
}

func listen(address string) (net.Listener, error) {
	if address != "" {
		return net.Listen("tcp", address)
	}
	if listener, err := net.Listen("tcp", usualAddress); err == nil {
		return listener, nil
	}
	return net.Listen("tcp", "127.0.0.1:0")
}

// ownHostOnly keeps out a web page that points a name of its own at this machine (DNS rebinding).
// The port does not matter, so that tunnels work.
func ownHostOnly(next http.Handler, bound netip.Addr, given string) http.Handler {
	names := map[string]bool{"localhost": true, strings.ToLower(given): true}
	if machine, err := os.Hostname(); err == nil && !bound.IsLoopback() {
		names[strings.ToLower(machine)], names[strings.ToLower(machine)+".local"] = true, true
	}
	delete(names, "")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		ip, err := netip.ParseAddr(host)
		if !names[host] && (err != nil || !ip.IsLoopback() && ip != bound && !bound.IsUnspecified()) {
			http.Error(w, "This viewer answers only to its own address: use the one that bout printed.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// Wait returns nil once the context ends, or else the error that stopped the server.
func (s *Server) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return nil
	case err := <-s.failed:
		return fmt.Errorf("the viewer stopped: %w", err)
	}
}

// Close stops the server and drops its connections.
func (s *Server) Close() { _ = s.server.Close() }

// OpenBrowser shows an address in the user's browser, if there is a display. If that fails, the printed
// address is the remedy.
func OpenBrowser(address string) {
	desktop := (runtime.GOOS == "darwin" || runtime.GOOS == "windows") && os.Getenv("SSH_CONNECTION") == ""
	if !desktop && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return
	}
	browser.Stdout, browser.Stderr = nil, nil
	// Nobody waits for this, because an opener may last as long as the browser that it starts.
	go func() { _ = browser.OpenURL(address) }()
}
