package api

import (
	"encoding/json"
	"net"
	"net/http"
	"time"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/cloud"
)

// Server is a running API. Its methods are safe for concurrent use.
type Server struct {
	// URL is what [NewClient] and the provider's endpoint argument take.
	URL string

	http  http.Server
	cloud *cloud.Cloud
	// platform is guarded by the cloud's lock.
	platform Platform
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
	s := &Server{URL: "http://" + listener.Addr().String(), platform: VPC}
	s.cloud = cloud.New(cloud.Store{Objects: map[string]cloud.Object{}, NoRenames: true}, s.answer)
	for kind, objects := range catalogue {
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
	s.cloud.Edit(func(*cloud.Store) { s.platform = platform })
}

// Add stores objects behind Terraform's back, replacing any of the same name.
func (s *Server) Add(kind Kind, objects ...Object) {
	for _, object := range objects {
		s.cloud.Edit(func(store *cloud.Store) { store.Put(cloud.Object{Kind: string(kind), Fields: encode(object)}) })
	}
}

// Deprecate marks an image as deprecated. It can still be used.
func (s *Server) Deprecate(image, successor string) {
	s.Add(Images, Object{Name: image, Successor: successor})
}

// Retire removes an object, such as an image. What already uses it lives on.
func (s *Server) Retire(kind Kind, name string) {
	s.cloud.Edit(func(store *cloud.Store) { delete(store.Objects, store.Find(string(kind), "", name)) })
}

// encode keeps an object in one field, since the store has only strings.
func encode(object Object) cloud.Fields {
	body, err := json.Marshal(object)
	if err != nil {
		panic(err)
	}
	return cloud.Fields{"name": object.Name, "body": string(body)}
}

// decode returns the zero Object for nil.
func decode(fields cloud.Fields) (object Object) {
	_ = json.Unmarshal([]byte(fields["body"]), &object) // encode has made it.
	return object
}
