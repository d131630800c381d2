package outcome_test

import (
	"compress/gzip"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/terraformpluginpreflight/terraform-plugin-preflight/internal/core/outcome"
)

func errorOf[T any](_ T, err error) error { return err }

func TestAnErrorAboutTheValueRejects(t *testing.T) {
	// The client opens no connection. It only parses the address, as a dialer does first.
	client := &http.Client{Transport: &http.Transport{DialContext: func(_ context.Context, network, address string) (net.Conn, error) {
		_, err := net.ResolveTCPAddr(network, address)
		return nil, &net.OpError{Op: "dial", Net: network, Err: err}
	}}}
	get := func(url string) error { return errorOf(client.Get(url)) } //nolint:bodyclose // there is no response
	decode := func(text string) error { return json.NewDecoder(strings.NewReader(text)).Decode(new(any)) }
	_, _, badCIDR := net.ParseCIDR("10.0.0.0/99")
	_, _, noPort := net.SplitHostPort("host")
	for name, err := range map[string]error{
		"JSON that is cut short":    decode(`{"a": 1`),
		"empty JSON":                decode(""),
		"empty XML":                 xml.Unmarshal(nil, new(string)),
		"gzip that is cut short":    errorOf(gzip.NewReader(strings.NewReader("\x1f\x8b"))),
		"base64":                    errorOf(base64.StdEncoding.DecodeString("?")),
		"base64 that is cut short":  errorOf(io.ReadAll(base64.NewDecoder(base64.StdEncoding, strings.NewReader("YQ")))),
		"too few fields":            errorOf(fmt.Sscanf("1", "%d %d", new(int), new(int))),
		"a number":                  errorOf(strconv.Atoi("timeout")),
		"a URL":                     errorOf(url.ParseRequestURI("hook")),
		"a URL without a scheme":    get("hook"),
		"a URL without a host":      get("https:///hook"),
		"a URL with a wrong port":   get("http://127.0.0.1:99999"),
		"a CIDR":                    badCIDR,
		"an address without a port": noPort,
		"an IP address":             errorOf(netip.ParseAddr("1.2.3")),
		"a network":                 &net.OpError{Op: "dial", Err: net.UnknownNetworkError("tpc")},
		"a host that is not found":  &net.DNSError{Err: "no such host", Server: "192.0.2.1:53", IsNotFound: true},
		"a reverse look-up of text": &net.DNSError{Err: "unrecognized address", Name: "text"},
		"a certificate":             errorOf(x509.ParseCertificate([]byte{0x30, 0x82})),
		"an expired certificate":    x509.CertificateInvalidError{Reason: x509.Expired},
		"PEM":                       errorOf(tls.X509KeyPair([]byte("-----BEGIN"), nil)),
		"a file that is not there":  errorOf(os.ReadFile(filepath.Join(t.TempDir(), "key"))),
		"the word timeout":          errors.New("timeout must be positive"),
		"the word EOF":              errors.New("unexpected EOF"),
		"the value http2":           errors.New("http2: no such protocol"),
	} {
		for _, err := range []error{err, fmt.Errorf("the value is wrong: %w", err)} {
			if got := outcome.Of(err); len(got) != 1 || got[0].Kind != outcome.Rejected {
				t.Errorf("%s: %v gave %+v", name, err, got)
			}
		}
	}
}
