AC_INIT([uopd], [0.1.0])
AC_CONFIG_SRCDIR([daemon/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
AC_PROG_CC
AM_PROG_AS
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S

AC_ARG_ENABLE([daemon], [AS_HELP_STRING([--disable-daemon], [build only the client, uop])],
    [], [enable_daemon=yes])
AM_CONDITIONAL([DAEMON], [test "$enable_daemon" != no])

AS_CASE([$host/$enable_daemon],
    [x86_64-*linux*], [arch=x86_64],
    [aarch64-*linux*], [arch=aarch64],
    [*linux*/no], [arch=other],
    [AC_MSG_ERROR([uopd runs on Linux on x86-64 and AArch64, and uop on Linux; not on $host])])
AC_SUBST([arch])
AM_CONDITIONAL([X86_64], [test "$arch" = x86_64])
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])

PKG_CHECK_MODULES([JANSSON], [jansson >= 2.13])
PKG_CHECK_MODULES([CLIENT], [libcurl >= 7.80 gnutls inih])
# Only Debian's inih can take lines of over 200 bytes at run time.
AC_CHECK_DECLS([ini_max_line], [], [], [[#include <ini.h>]])
AC_CHECK_LIB([csv], [csv_parse], [CLIENT_LIBS="$CLIENT_LIBS -lcsv"],
    [AC_MSG_ERROR([libcsv is missing (Debian: libcsv-dev)])])

AS_IF([test "$enable_daemon" != no], [
    PKG_CHECK_MODULES([DAEMON],
        [yaml-0.1 libmicrohttpd >= 0.9.71 gnutls libseccomp libcap libsystemd sqlite3 >= 3.35
         libelf libdw >= 0.187])
    AC_CHECK_LIB([pfm], [pfm_initialize], [DAEMON_LIBS="$DAEMON_LIBS -lpfm"],
        [AC_MSG_ERROR([libpfm4 is missing (Debian: libpfm4-dev)])])
    AC_CHECK_LIB([iberty], [rust_demangle_callback], [DAEMON_LIBS="$DAEMON_LIBS -liberty"],
        [AC_MSG_ERROR([libiberty is missing (Debian: libiberty-dev)])])
    AS_IF([test "$arch" = x86_64],
        [AC_CHECK_LIB([Zydis], [ZydisEncoderEncodeInstruction],
            [DAEMON_LIBS="$DAEMON_LIBS -lZydis"],
            [AC_MSG_ERROR([Zydis 4 is missing (Debian: libzydis-dev)])])],
        [AC_CHECK_LIB([capstone], [cs_disasm_iter], [DAEMON_LIBS="$DAEMON_LIBS -lcapstone"],
            [AC_MSG_ERROR([Capstone is missing (Debian: libcapstone-dev)])])])
])

dnl The daemon needs the web page. The client alone can do without it.
AC_ARG_WITH([codemirror],
    [AS_HELP_STRING([--with-codemirror=DIR],
        [the folder of CodeMirror 5, for the web page @<:@/usr/share/javascript/codemirror@:>@])],
    [], [with_codemirror=/usr/share/javascript/codemirror])
AC_SUBST([CODEMIRROR], [$with_codemirror])
page_lacks=
PKG_CHECK_MODULES([HTTP], [libmicrohttpd], [],
    [page_lacks="libmicrohttpd (Debian: libmicrohttpd-dev)"])
AS_IF([test ! -f "$with_codemirror/lib/codemirror.js"],
    [page_lacks="CodeMirror 5 (Debian: libjs-codemirror; or see --with-codemirror)"])
AS_IF([test -z "$page_lacks"], [AC_DEFINE([HAVE_PAGE], [1], [Whether uop has the web page.])],
    [test "$enable_daemon" = no], [AC_MSG_WARN([there will be no 'uop web' without $page_lacks])],
    [AC_MSG_ERROR([the web page needs $page_lacks])])
AM_CONDITIONAL([PAGE], [test -z "$page_lacks"])

dnl Only the tests need these; make check says which is missing.
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes && test "$enable_daemon" != no])
AC_ARG_VAR([PYTHON], [Python 3 with pytest, for the tests and the benchmark])
AC_PATH_PROG([PYTHON], [python3], [python3], [/usr/bin$PATH_SEPARATOR$PATH])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_ARG_ENABLE([sanitizers],
    [AS_HELP_STRING([--enable-sanitizers], [build with AddressSanitizer and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
    [AC_SUBST([SANITIZE], ["-fsanitize=address,undefined -fno-sanitize-recover=all"])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
