// A FUSE passthrough that, like APFS, ignores case and Unicode form and preserves both. It is in C for speed: the kernel
// takes each spelling for another file, so it may remember very little and has to ask again and again.
//
// usage: case-blind-fs MOUNT, in the folder that is to hold the files
#define FUSE_USE_VERSION 31
#include <dirent.h>
#include <errno.h>
#include <fuse3/fuse.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <unistd.h>
#include <utf8proc.h>

typedef struct fuse_file_info *File;
typedef struct { char text[2 * PATH_MAX]; } Path;

static int backing;
static struct fuse_config *settings;

static int result(long value) { return value < 0 ? -errno : value; }
static int exists(const char *path) { return faccessat(backing, path, F_OK, AT_SYMLINK_NOFOLLOW) == 0; }

static char *fold(const char *name) {
  utf8proc_uint8_t *folded;
  utf8proc_option_t options = UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD;
  return utf8proc_map((const utf8proc_uint8_t *)name, 0, &folded, options) < 0 ? strdup(name) : (char *)folded;
}

static DIR *open_folder(const char *path) { return fdopendir(openat(backing, path, O_RDONLY | O_DIRECTORY)); }

// Spells each name of the path as it is stored, in place.
static void respell(char *path) {
  char *slash = strrchr(path, '/');
  if (!slash || exists(path)) return;
  char name[PATH_MAX], *wanted = fold(strcpy(name, slash + 1));
  *slash = 0;
  respell(path);
  DIR *folder = open_folder(path);
  for (struct dirent *entry; folder && (entry = readdir(folder));) {
    char *folded = fold(entry->d_name);
    if (strcmp(folded, wanted) == 0) strcpy(name, entry->d_name);
    free(folded);
  }
  if (folder) closedir(folder);
  free(wanted);
  strcat(strcat(path, "/"), name);
}

static Path stored(const char *path) {
  Path found;
  snprintf(found.text, PATH_MAX, ".%s", path);
  respell(found.text);
  return found;
}

#define AT(path) backing, stored(path).text

// The kernel may remember only folders, under the spelling that is stored. libfuse reads the timeout after each call.
static int on_getattr(const char *path, struct stat *stats, File file) {
  settings->entry_timeout = 0;
  if (file) return result(fstat(file->fh, stats));
  Path found = stored(path);
  if (fstatat(backing, found.text, stats, AT_SYMLINK_NOFOLLOW) < 0) return -errno;
  if (S_ISDIR(stats->st_mode) && strcmp(found.text + 1, path) == 0) settings->entry_timeout = 60;
  return 0;
}

static int on_readdir(const char *path, void *names, fuse_fill_dir_t add, off_t, File, enum fuse_readdir_flags) {
  DIR *folder = open_folder(stored(path).text);
  if (!folder) return -errno;
  for (struct dirent *entry; (entry = readdir(folder));) {
    add(names, entry->d_name, &(struct stat){.st_ino = entry->d_ino, .st_mode = DTTOIF(entry->d_type)}, 0, 0);
  }
  return closedir(folder);
}

static int on_readlink(const char *path, char *target, size_t size) {
  int length = result(readlinkat(AT(path), target, size - 1));
  return length < 0 ? length : (target[length] = 0);
}

static int on_create(const char *path, mode_t mode, File file) {
  int descriptor = result(openat(AT(path), file->flags, mode));
  file->fh = descriptor;
  return descriptor < 0 ? descriptor : 0;
}

static int on_truncate(const char *path, off_t size, File) {
  int descriptor = openat(AT(path), O_WRONLY);
  if (descriptor < 0) return -errno;
  int outcome = result(ftruncate(descriptor, size));
  close(descriptor);
  return outcome;
}

// Only this asks who is calling. Every other call is made as root.
static int on_access(const char *path, int mode) {
  Path found = stored(path);
  setfsuid(fuse_get_context()->uid);
  int outcome = result(faccessat(backing, found.text, mode, AT_EACCESS));
  setfsuid(0);
  return outcome;
}

static int on_open(const char *path, File file) { return on_create(path, 0, file); }
static int on_release(const char *, File file) { return result(close(file->fh)); }
static int on_mknod(const char *path, mode_t mode, dev_t device) { return result(mknodat(AT(path), mode, device)); }
static int on_mkdir(const char *path, mode_t mode) { return result(mkdirat(AT(path), mode)); }
static int on_rmdir(const char *path) { return result(unlinkat(AT(path), AT_REMOVEDIR)); }
static int on_unlink(const char *path) { return result(unlinkat(AT(path), 0)); }
static int on_symlink(const char *target, const char *path) { return result(symlinkat(target, AT(path))); }
static int on_link(const char *from, const char *to) { return result(linkat(AT(from), AT(to), 0)); }
static int on_chmod(const char *path, mode_t mode, File) { return result(fchmodat(AT(path), mode, 0)); }

static int on_read(const char *, char *data, size_t size, off_t at, File file) {
  return result(pread(file->fh, data, size, at));
}

static int on_write(const char *, const char *data, size_t size, off_t at, File file) {
  return result(pwrite(file->fh, data, size, at));
}

static int on_rename(const char *from, const char *to, unsigned flags) {
  return flags ? -EINVAL : result(renameat(AT(from), AT(to)));
}

static int on_chown(const char *path, uid_t user, gid_t group, File) {
  return result(fchownat(AT(path), user, group, AT_SYMLINK_NOFOLLOW));
}

static int on_utimens(const char *path, const struct timespec times[2], File) {
  return result(utimensat(AT(path), times, AT_SYMLINK_NOFOLLOW));
}

static void *on_init(struct fuse_conn_info *, struct fuse_config *config) {
  config->use_ino = 1;
  config->attr_timeout = config->negative_timeout = 0;
  settings = config;
  return NULL;
}

int main(int, char **argv) {
  backing = open(".", O_RDONLY | O_DIRECTORY);
  umask(0);
  struct fuse_operations operations = {
      .init = on_init,       .getattr = on_getattr, .readdir = on_readdir, .readlink = on_readlink,
      .create = on_create,   .open = on_open,       .release = on_release, .truncate = on_truncate,
      .read = on_read,       .write = on_write,     .mknod = on_mknod,     .mkdir = on_mkdir,
      .rmdir = on_rmdir,     .unlink = on_unlink,   .symlink = on_symlink, .link = on_link,
      .rename = on_rename,   .chmod = on_chmod,     .chown = on_chown,     .utimens = on_utimens,
      .access = on_access,
  };
  return fuse_main(5, ((char *[]){argv[0], "-f", "-s", "-oallow_other", argv[1], NULL}), &operations, NULL);
}
