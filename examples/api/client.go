package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// Error is a response with a status of 400 or more.
type Error struct {
	Status  int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("HTTP %d: %s", e.Status, e.Message) }

// IsNotFound reports whether err is the API saying that an object does not exist.
func IsNotFound(err error) bool {
	var e *Error
	return errors.As(err, &e) && e.Status == http.StatusNotFound
}

// IsInvalid reports whether err is the API's verdict on an object's fields.
func IsInvalid(err error) bool {
	var e *Error
	return errors.As(err, &e) && e.Status == http.StatusUnprocessableEntity
}

// Client calls the API. It is safe for concurrent use.
type Client struct {
	endpoint string
	http     http.Client
}

// NewClient returns a client for the server at a URL such as [Server.URL].
func NewClient(endpoint string) *Client {
	return &Client{
		endpoint: strings.TrimSuffix(endpoint, "/"),
		http:     http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}},
	}
}

// Platform returns the account's platform.
func (c *Client) Platform(ctx context.Context) (platform Platform, err error) {
	err = c.do(ctx, http.MethodGet, string(Account), nil, &platform)
	return platform, err
}

// Get returns one object.
func (c *Client) Get(ctx context.Context, kind Kind, name string) (object Object, err error) {
	err = c.do(ctx, http.MethodGet, objectPath(kind, name), nil, &object)
	return object, err
}

// Find returns those of the named objects that exist, in one request.
func (c *Client) Find(ctx context.Context, kind Kind, names []string) (found []Object, err error) {
	if len(names) == 0 {
		return nil, nil
	}
	err = c.do(ctx, http.MethodGet, string(kind)+"?"+url.Values{"name": names}.Encode(), nil, &found)
	return found, err
}

// List returns every object of a kind, sorted by name.
func (c *Client) List(ctx context.Context, kind Kind) (all []Object, err error) {
	err = c.do(ctx, http.MethodGet, string(kind), nil, &all)
	return all, err
}

// Create adds an object, whose name must be free.
func (c *Client) Create(ctx context.Context, kind Kind, object Object) error {
	return c.do(ctx, http.MethodPost, string(kind), object, &object)
}

// Validate returns the error that Create would, unless that is only for a taken name.
func (c *Client) Validate(ctx context.Context, kind Kind, object Object) error {
	return c.do(ctx, http.MethodPost, string(kind)+"?dry_run", object, &object)
}

// Update replaces the object of the same name.
func (c *Client) Update(ctx context.Context, kind Kind, object Object) error {
	return c.do(ctx, http.MethodPut, objectPath(kind, object.Name), object, &object)
}

// Delete removes an object.
func (c *Client) Delete(ctx context.Context, kind Kind, name string) error {
	return c.do(ctx, http.MethodDelete, objectPath(kind, name), nil, new(Object))
}

// Names returns the objects' names.
func Names(objects []Object) []string {
	names := make([]string, len(objects))
	for i, object := range objects {
		names[i] = object.Name
	}
	return names
}

// objectPath escapes dots too, so that the name ".." stays a name.
func objectPath(kind Kind, name string) string {
	return string(kind) + "/" + strings.ReplaceAll(url.PathEscape(name), ".", "%2E")
}

func (c *Client) do(ctx context.Context, method, path string, in, out any) error {
	var body bytes.Buffer
	if in != nil {
		if err := json.NewEncoder(&body).Encode(in); err != nil {
			return err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, c.endpoint+"/"+path, &body)
	if err != nil {
		return err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if err != nil {
		return err
	}
	if resp.StatusCode >= http.StatusBadRequest {
		return &Error{Status: resp.StatusCode, Message: strings.TrimSpace(string(answer))}
	}
	return json.Unmarshal(answer, out)
}
