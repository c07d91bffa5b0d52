// The phone has no network. URLSession is built on libcurl, which is replaced by one whose every
// transfer fails at once: no socket, no resolver thread, and no TLS library to set up.
#include "stack.h"
#include "watch.h"
#include <netdb.h>
#include <sys/socket.h>

// The numbers of libcurl and of Foundation.
enum { CURL_DONE = 1, CURL_COULD_NOT_RESOLVE_HOST = 6 };
enum { URL_ERROR_CANNOT_FIND_HOST = -1003, URL_ERROR_NOT_CONNECTED = -1009 };

struct transfer {
  struct {
    int kind;
    struct transfer *transfer;
    long result;
  } message;
  struct transfer *next;
};

// The transfers whose end has not been read yet, in order.
struct session {
  struct transfer *failed;
};

static void note_attempt(void) { kd_tell(KD_DID_TRY_NETWORK, "", NULL); }

static struct transfer **link_to(struct session *session, const struct transfer *transfer) {
  struct transfer **link = &session->failed;
  while (*link && *link != transfer) link = &(*link)->next;
  return link;
}

int curl_global_init(long flags) { return 0; }

void *curl_easy_init(void) { return calloc(1, sizeof(struct transfer)); }
void curl_easy_cleanup(void *transfer) { free(transfer); }
int curl_easy_setopt(void *transfer, int option, ...) { return 0; }
int curl_easy_getinfo(void *transfer, int subject, ...) { return 0; }
int curl_easy_pause(void *transfer, int directions) { return 0; }

const char *curl_easy_strerror(int code) {
  return "The Internet connection appears to be offline.";
}

void *curl_multi_init(void) { return calloc(1, sizeof(struct session)); }
int curl_multi_setopt(void *session, int option, ...) { return 0; }
int curl_multi_socket_action(void *session, int socket, int events, int *running) { return 0; }

int curl_multi_cleanup(void *session) {
  free(session);
  return 0;
}

int curl_multi_add_handle(struct session *session, struct transfer *transfer) {
  note_attempt();
  *transfer = (struct transfer){{CURL_DONE, transfer, CURL_COULD_NOT_RESOLVE_HOST}};
  *link_to(session, NULL) = transfer;
  return 0;
}

int curl_multi_remove_handle(struct session *session, struct transfer *transfer) {
  struct transfer **link = link_to(session, transfer);
  if (*link) *link = transfer->next;
  return 0;
}

void *curl_multi_info_read(struct session *session, int *left) {
  struct transfer *transfer = session->failed;
  if (!transfer) return NULL;
  session->failed = transfer->next;
  return &transfer->message;
}

// No result of libcurl's becomes `notConnectedToInternet`, which is what apps test for. So the
// code is changed where URLSession passes it to `NSError.init(domain:code:userInfo:)`.
#define ERROR_INIT "$s10Foundation7NSErrorC6domain4code8userInfoACSS_SiSDySSypGSgtcfc"
#define SWIFT __attribute__((swiftcall))
#define SELF __attribute__((swift_context))

SWIFT void *init_error(long, long, long, void *, void *SELF) __asm__(ERROR_INIT);

SWIFT void *init_error(long domain, long domain_rest, long code, void *info, void *SELF error) {
  static __typeof__(init_error) *real;
  static const void *library[2];
  if (!real) real = dlsym(RTLD_NEXT, ERROR_INIT);
  bool is_offline = code == URL_ERROR_CANNOT_FIND_HOST
      && kd_is_in_library(__builtin_return_address(0), "/libFoundationNetworking.so", library);
  return real(domain, domain_rest, is_offline ? URL_ERROR_NOT_CONNECTED : code, info, error);
}

int socket(int family, int type, int protocol) {
  if (family == AF_UNIX) kd_tell(KD_UNSUPPORTED, "a local socket", NULL);
  note_attempt();
  return kd_fail(ENETDOWN);
}

int getaddrinfo(
    const char *host, const char *service, const struct addrinfo *hints, struct addrinfo **found) {
  note_attempt();
  return EAI_NONAME;
}

struct hostent *gethostbyname(const char *host) {
  note_attempt();
  h_errno = HOST_NOT_FOUND;
  return NULL;
}
