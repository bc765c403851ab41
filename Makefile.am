confdir = $(pkgdatadir)/conf.d

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/daemon -I$(srcdir)/daemon/arch/$(arch) \
	-DDEFAULT_SOCKET='"$(runstatedir)/uopd/uopd.sock"' \
	-DDEFAULT_STATE_DIR='"$(localstatedir)/lib/uopd"' \
	-DSHIPPED_CONF_DIR='"$(confdir)"' \
	-DLOCAL_CONF_DIR='"$(sysconfdir)/uopd/conf.d"' \
	-DINSTALLED_DAEMON='"$(sbindir)/uopd"' \
	$(JANSSON_CFLAGS) $(DAEMON_CFLAGS) $(CLIENT_CFLAGS) $(HTTP_CFLAGS) $(CMOCKA_CFLAGS)
language = -std=gnu11 -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes $(WERROR)
AM_CFLAGS = $(language) -pthread -fstack-protector-strong $(SANITIZE)
AM_LDFLAGS = -Wl,-z,relro,-z,now,--as-needed

ARFLAGS = cr

noinst_LIBRARIES = libbase.a
bin_PROGRAMS = uop

if DAEMON
noinst_LIBRARIES += libuopd.a
sbin_PROGRAMS = uopd
dist_conf_DATA = \
	conf.d/amd-bobcat-bulldozer.yaml conf.d/amd-zen.yaml conf.d/arm.yaml \
	conf.d/intel-atom.yaml conf.d/intel-core.yaml conf.d/intel-hybrid.yaml \
	conf.d/x86-common.yaml conf.d/znver2.model.yaml conf.d/znver3.model.yaml
endif

dist_doc_DATA = \
	NEWS README.md docs/administration.md docs/api.md docs/architecture.md docs/batches.md \
	docs/calls.md docs/client.md docs/clusters.md docs/comparing.md docs/contributing.md \
	docs/figures.md docs/form-method.md docs/glossary.md docs/instructions.md docs/llvm.md \
	docs/loops.md docs/mappings.md docs/method.md docs/model-file.md docs/model-method.md \
	docs/models.md docs/new-cpu.md docs/predictions.md docs/probe.md docs/python.md docs/remote.md \
	docs/security.md docs/snippets.md docs/source.md docs/sweeps.md docs/tables.md \
	docs/tutorial.md

# How a daemon that is not installed finds its mappings.
all-local: shipped-conf.d
shipped-conf.d:
	$(AM_V_GEN)rm -f $@ && $(LN_S) $(srcdir)/conf.d $@

CLEANFILES = uopd-runner uopd-hosted-runner shipped-conf.d
EXTRA_DIST = quickstart $(runner_sources) $(runner_headers) daemon/arch/x86_64/stub.S \
	daemon/arch/aarch64/stub.S

# Whole folders of tests are shipped, without what running them leaves.
dist-hook:
	find $(distdir) \( -name __pycache__ -o -name .deps -o -name .dirstamp -o -name '*.o' \) -prune \
		-exec rm -rf {} +

include daemon/rules.am
include daemon/http/openapi/rules.am
include clients/rules.am
include clients/web/rules.am
include docs/man/rules.am
include systemd/rules.am
include systemd/debian/rules.am
include tests/rules.am
