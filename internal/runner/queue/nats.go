package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	json "github.com/go-json-experiment/json/v1"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// natsServer is the embedded NATS server, with the broker's own connection to it.
type natsServer struct {
	server *server.Server
	conn   *nats.Conn
	js     jetstream.JetStream
	name   string
	stream jetstream.Stream
	// ownToken authenticates the broker's connection, which has every permission.
	ownToken   string
	validToken func(token string) bool
}

// startNATS calls onMaxDeliveries with the sequence number of each job that has used up its tries.
func startNATS(ctx context.Context, dir string, lease time.Duration, validToken func(string) bool, onMaxDeliveries func(uint64)) (n *natsServer, err error) {
	n = &natsServer{name: "jobs-" + rand.Text()[:12], ownToken: rand.Text(), validToken: validToken}
	n.server, err = server.NewServer(&server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true, NoLog: true,
		JetStream: true, StoreDir: dir, JetStreamMaxMemory: 256 << 20, DisableJetStreamBanner: true,
		Websocket:                  server.WebsocketOpts{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoTLS: true},
		CustomClientAuthentication: n,
	})
	if err != nil {
		return nil, err
	}
	n.server.Start()
	if err := n.declare(ctx, lease, onMaxDeliveries); err != nil {
		n.close()
		return nil, err
	}
	return n, nil
}

func (n *natsServer) declare(ctx context.Context, lease time.Duration, onMaxDeliveries func(uint64)) (err error) {
	if !n.server.ReadyForConnections(time.Minute) {
		return errors.New("NATS did not start")
	}
	if n.conn, err = nats.Connect("", nats.InProcessServer(n.server), nats.Token(n.ownToken), nats.Timeout(time.Minute)); err != nil {
		return err
	}
	if n.js, err = jetstream.New(n.conn); err != nil {
		return err
	}
	subjects := append([]string{wakeSubject}, priorities...)
	n.stream, err = n.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: n.name, Subjects: subjects, Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
	})
	if err != nil {
		return err
	}
	for _, subject := range subjects {
		_, err = n.stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: subject, FilterSubject: subject, AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease, MaxDeliver: maxTries,
			MaxAckPending: -1, MaxWaiting: maxWorkers * maxSlots,
		})
		if err != nil {
			return err
		}
	}
	_, err = n.conn.Subscribe(server.JSAdvisoryConsumerMaxDeliveryExceedPre+"."+n.name+".*", func(m *nats.Msg) {
		var advisory server.JSConsumerDeliveryExceededAdvisory
		if json.Unmarshal(m.Data, &advisory) == nil {
			onMaxDeliveries(advisory.StreamSeq)
		}
	})
	return err
}

// publish queues a ticket, wakes an idle slot, and returns the ticket's sequence number.
func (n *natsServer) publish(ctx context.Context, subject string, ticket []byte) (uint64, error) {
	ack, err := n.js.Publish(ctx, subject, ticket)
	if err != nil {
		return 0, fmt.Errorf("queue a job: %w", err)
	}
	_ = n.conn.Publish(wakeSubject, nil) // Idle slots also poll.
	return ack.Sequence, nil
}

// delivered returns, for each priority, the sequence number of the latest ticket that a worker has taken.
func (n *natsServer) delivered(ctx context.Context) (map[string]uint64, error) {
	sequences := map[string]uint64{}
	for _, subject := range priorities {
		// A new handle each time, because Consumer.Info is not safe for concurrent use.
		consumer, err := n.stream.Consumer(ctx, subject)
		if err != nil {
			return nil, fmt.Errorf("read the queue: %w", err)
		}
		sequences[subject] = consumer.CachedInfo().Delivered.Stream
	}
	return sequences, nil
}

// Check implements server.Authentication. A worker may take jobs and acknowledge them, and nothing else.
func (n *natsServer) Check(client server.ClientAuthentication) bool {
	switch token := client.GetOpts().Token; {
	case sameToken(token, n.ownToken):
		return true
	case !n.validToken(token):
		return false
	}
	consumers := n.name + ".*"
	client.RegisterUser(&server.User{Permissions: &server.Permissions{
		Publish: &server.SubjectPermission{Allow: []string{
			"$JS.API.CONSUMER.INFO." + consumers, "$JS.API.CONSUMER.MSG.NEXT." + consumers, "$JS.ACK.>",
		}},
		Subscribe: &server.SubjectPermission{Allow: []string{inboxPrefix + ".>"}},
	}})
	return true
}

func (n *natsServer) close() {
	if n.conn != nil {
		n.conn.Close()
	}
	n.server.Shutdown()
	n.server.WaitForShutdown()
}
