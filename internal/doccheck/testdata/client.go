package page

// Client stands in for a provider's API client on a page that declares none.
type Client struct{}

func (*Client) HasImage(name string) bool { return false }
