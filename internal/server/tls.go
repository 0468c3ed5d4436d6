package server

import (
	"crypto/tls"
	"fmt"
	"sync"
	"time"
)

// reloadInterval is how soon a renewed certificate is taken up.
const reloadInterval = time.Minute

// tlsConfig returns nil if there is no certificate.
func tlsConfig(config Config) (*tls.Config, error) {
	if config.Certificate == "" {
		return nil, nil
	}
	first, err := tls.LoadX509KeyPair(config.Certificate, config.Key)
	if err != nil {
		return nil, fmt.Errorf("read the certificate %s and its key %s, which must be PEM files: %w", config.Certificate, config.Key, err)
	}
	var mu sync.Mutex
	current, readAt := &first, time.Now()
	return &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		mu.Lock()
		defer mu.Unlock()
		if time.Since(readAt) > reloadInterval {
			readAt = time.Now()
			if renewed, err := tls.LoadX509KeyPair(config.Certificate, config.Key); err != nil {
				config.Log.Warn("cannot read the certificate again, so the old one stays", "error", err)
			} else {
				current = &renewed
			}
		}
		return current, nil
	}}, nil
}
