package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// bus is the embedded NATS server, with the broker's own connection to it.
type bus struct {
	server *server.Server
	conn   *nats.Conn
	js     jetstream.JetStream
	name   string
	stream jetstream.Stream
	// ownToken is that of the broker's connection, which may do anything.
	ownToken string
	admits   func(token string) bool
}

// startBus calls exhausted with the sequence number of each job that has used up its tries.
func startBus(ctx context.Context, dir string, lease time.Duration, admits func(string) bool, exhausted func(uint64)) (b *bus, err error) {
	b = &bus{name: "jobs-" + rand.Text()[:12], ownToken: rand.Text(), admits: admits}
	b.server, err = server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, NoLog: true,
		JetStream: true, StoreDir: dir, JetStreamMaxMemory: 256 << 20, DisableJetStreamBanner: true,
		Websocket:                  server.WebsocketOpts{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoTLS: true},
		CustomClientAuthentication: b,
	})
	if err != nil {
		return nil, err
	}
	b.server.Start()
	if err := b.declare(ctx, lease, exhausted); err != nil {
		b.close()
		return nil, err
	}
	return b, nil
}

func (b *bus) declare(ctx context.Context, lease time.Duration, exhausted func(uint64)) (err error) {
	if !b.server.ReadyForConnections(time.Minute) {
		return errors.New("NATS did not start")
	}
	if b.conn, err = nats.Connect("", nats.InProcessServer(b.server), nats.Token(b.ownToken), nats.Timeout(time.Minute)); err != nil {
		return err
	}
	if b.js, err = jetstream.New(b.conn); err != nil {
		return err
	}
	b.stream, err = b.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: b.name, Subjects: []string{jobSubject}, Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
	})
	if err != nil {
		return err
	}
	_, err = b.stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease, MaxDeliver: maxTries,
		MaxAckPending: -1, MaxWaiting: maxWorkers * maxSlots,
	})
	if err != nil {
		return err
	}
	_, err = b.conn.Subscribe(fmt.Sprintf("%s.%s.%s", server.JSAdvisoryConsumerMaxDeliveryExceedPre, b.name, consumerName), func(m *nats.Msg) {
		var advisory server.JSConsumerDeliveryExceededAdvisory
		if json.Unmarshal(m.Data, &advisory) == nil {
			exhausted(advisory.StreamSeq)
		}
	})
	return err
}

// delivered returns the sequence number of the latest ticket that a worker has taken.
func (b *bus) delivered(ctx context.Context) (uint64, error) {
	// A fresh handle, because asking one for its information is not safe from two goroutines.
	consumer, err := b.stream.Consumer(ctx, consumerName)
	if err != nil {
		return 0, fmt.Errorf("read the queue: %w", err)
	}
	return consumer.CachedInfo().Delivered.Stream, nil
}

// Check implements server.Authentication. A worker may take jobs and acknowledge them, and nothing else.
func (b *bus) Check(client server.ClientAuthentication) bool {
	switch token := client.GetOpts().Token; {
	case sameToken(token, b.ownToken):
		return true
	case !b.admits(token):
		return false
	}
	consumer := b.name + "." + consumerName
	client.RegisterUser(&server.User{Permissions: &server.Permissions{
		Publish: &server.SubjectPermission{Allow: []string{
			"$JS.API.CONSUMER.INFO." + consumer, "$JS.API.CONSUMER.MSG.NEXT." + consumer, "$JS.ACK.>",
		}},
		Subscribe: &server.SubjectPermission{Allow: []string{inboxPrefix + ".>"}},
	}})
	return true
}

func (b *bus) close() {
	if b.conn != nil {
		b.conn.Close()
	}
	b.server.Shutdown()
	b.server.WaitForShutdown()
}
