package browser

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
)

// source has the libraries that widgets load.
type source interface {
	get(ctx context.Context, address *url.URL) (reply, error)
}

func newSource(options Options) (source, error) {
	if options.Libraries != "" {
		if info, err := os.Stat(options.Libraries); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("the folder of libraries, %s, does not exist", options.Libraries)
		}
		return packages{os.DirFS(options.Libraries)}, nil
	}
	d := downloads{client: *cmp.Or(options.Client, http.DefaultClient), folder: options.Cache}
	// The page follows a redirect itself, so that the next address is checked as the first was.
	d.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	if cache, err := os.UserCacheDir(); err == nil && d.folder == "" {
		d.folder = filepath.Join(cache, "widgetlint", "libraries")
	}
	return d, nil
}

var errNotOnServer = errors.New("the server answers 404")

// downloads fetches each library once, and keeps it in a folder, if there is one.
type downloads struct {
	client http.Client
	folder string
}

func (d downloads) get(ctx context.Context, address *url.URL) (r reply, err error) {
	if d.folder == "" {
		return d.fetch(ctx, address)
	}
	path := filepath.Join(d.folder, fmt.Sprintf("%x.json", sha256.Sum256([]byte(address.String()))))
	// A file that is half written does not parse, and is fetched again.
	if kept, err := os.ReadFile(path); err == nil && json.Unmarshal(kept, &r) == nil {
		return r, nil
	}
	if r, err = d.fetch(ctx, address); err == nil && os.MkdirAll(d.folder, 0o700) == nil {
		encoded, _ := json.Marshal(r)
		_ = os.WriteFile(path, encoded, 0o600) // a cache that cannot be written only costs time
	}
	return r, err
}

func (d downloads) fetch(ctx context.Context, address *url.URL) (reply, error) {
	const largest = 32 << 20
	ctx, cancel := context.WithTimeout(ctx, patience/2)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return reply{}, err
	}
	response, err := d.client.Do(request)
	if err != nil {
		return reply{}, cmp.Or(errors.Unwrap(err), err) // without the address, which the caller names
	}
	defer response.Body.Close()
	r := reply{Status: response.StatusCode, Type: response.Header.Get("Content-Type"), Location: response.Header.Get("Location")}
	if r.Status == http.StatusNotFound {
		return reply{}, errNotOnServer
	}
	if isRedirect := r.Status/100 == 3 && r.Location != ""; r.Status != http.StatusOK && !isRedirect {
		return reply{}, errors.New("the server answers " + response.Status)
	}
	if r.Body, err = io.ReadAll(io.LimitReader(response.Body, largest+1)); len(r.Body) > largest {
		return reply{}, errors.New("it is larger than the limit of 32 MiB")
	}
	return r, err
}
