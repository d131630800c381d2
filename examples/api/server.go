package api

import (
	"net"
	"net/http"
	"sync"
	"time"
)

// Server is a running API. Its methods are safe for concurrent use.
type Server struct {
	// URL is what [NewClient] and the provider's endpoint argument take.
	URL string

	http http.Server

	mu       sync.Mutex // guards the rest; never held while a request waits
	platform Platform
	objects  map[Kind]map[string]Object
	faults   []fault
	requests map[Endpoint]int
}

// Start serves an account on the [VPC] platform at a free loopback port. It holds:
//
//	regions     north, south
//	zones       north-a (small, large, gpu), north-b (small, large)
//	images      debian-11 (deprecated), debian-13, ubuntu-24.04
//	subnets     subnet-app, subnet-data, subnet-web
//	disk-types  hdd, ssd
//	roles       admin
//	databases   main
//	schemas     main/public
func Start() (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{
		URL:      "http://" + listener.Addr().String(),
		platform: VPC,
		objects:  map[Kind]map[string]Object{},
		requests: map[Endpoint]int{},
	}
	for kind, objects := range catalogue() {
		s.objects[kind] = map[string]Object{}
		s.Add(kind, objects...)
	}
	s.http = http.Server{Handler: s.routes(), ReadHeaderTimeout: time.Minute}
	go s.http.Serve(listener) //nolint:errcheck // It ends, with ErrServerClosed, at Close.
	return s, nil
}

// Close stops the server, and drops the requests that are waiting.
func (s *Server) Close() { _ = s.http.Close() }

// SetPlatform moves the account to a platform.
func (s *Server) SetPlatform(platform Platform) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.platform = platform
}

// Add stores objects behind Terraform's back, replacing any of the same name.
func (s *Server) Add(kind Kind, objects ...Object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, object := range objects {
		s.objects[kind][object.Name] = object
	}
}

// Deprecate marks an image as deprecated. It can still be used.
func (s *Server) Deprecate(image, successor string) {
	s.Add(Images, Object{Name: image, Successor: successor})
}

// Retire removes an object, such as an image. What already uses it lives on.
func (s *Server) Retire(kind Kind, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.objects[kind], name)
}
