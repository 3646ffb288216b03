#include "report/viewer/page.h"

#include "ir/function_names.h"
#include "report/json.h"
#include "report/viewer/compress.h"
#include "support/embedded.h"
#include "support/parallel.h"

// Small functions are compressed together, since they have much in common.
enum { BUNDLE_BYTES = 1 << 18, BYTES_OF_A_LINE = 12, BYTES_PER_WEIGHT = 32 };

typedef struct {
  const Page *page;
  IdVec starts; // of each bundle among the entries, and the end
  size_t bytes;
} Bundles;

static size_t bytes_in(const History *history) {
  size_t bytes = out_text(&history->steps).length;
  FOR_EACH(const Str, part, history->parts.strings) bytes += part->length;
  return bytes + (size_t)BYTES_OF_A_LINE * history->lines.strings.count;
}

static Bundles plan_bundles(const Page *page) {
  Bundles bundles = {.page = page};
  size_t room = 0;
  for (uint32_t i = 0; i < page->entries.count; i++) {
    size_t bytes = bytes_in(page->entries.at[i].history);
    if (bytes > room) {
      vec_push(page->arena, &bundles.starts, i);
      room = BUNDLE_BYTES;
    }
    room -= MIN(room, bytes);
    bundles.bytes += bytes;
  }
  vec_push(page->arena, &bundles.starts, page->entries.count);
  return bundles;
}

static void write_text(Out *out, const char *before, Str text) {
  out_cstr(out, before);
  json_string(out, text);
}

static void write_runs(Out *out, const Page *page) {
  out_cstr(out, ",\"runs\":[");
  for (uint32_t i = 0; i < page->run_count; i++) {
    const Profile *profile = &page->runs[i];
    write_number(out, i ? ",{\"executed\":" : "{\"executed\":", profile->executed);
    if (profile->fault) write_text(out, ",\"fault\":", str_of(profile->fault));
    if (i && profiles_differ(page->runs, profile)) out_cstr(out, ",\"differs\":true");
    out_char(out, '}');
  }
  out_char(out, ']');
}

static void write_entry(Out *out, const Entry *entry, uint32_t bundle, Out *items) {
  const History *history = entry->history;
  NameBuffer buffer;
  Str title = source_name(&buffer, history->name, NAME_QUALIFIED);
  write_text(out, "{\"name\":", history->name);
  if (!str_equal(title, history->name)) {
    write_text(out, ",\"title\":", title);
    write_text(out, ",\"fullTitle\":", source_name(&buffer, history->name, NAME_WITH_PARAMETERS));
  }
  write_number(out, ",\"bundle\":", bundle);
  write_number(out, ",\"blocks\":", entry->block_count);
  write_number(out, ",\"size\":", history->first_size);
  if (entry->executed) write_number(out, ",\"executed\":", entry->executed);
  if (entry->left_alone) write_text(out, ",\"leftAlone\":", str_of(entry->left_alone));
  if (entry->is_removed) out_cstr(out, ",\"removed\":true");
  FOR_EACH(const uint32_t, callee, entry->callees) put_number(items, *callee);
  write_list(out, ",\"callees\":", items);
  FOR_EACH(History *const, callee, history->inlined) put_number(items, (*callee)->position);
  write_list(out, ",\"inlined\":", items);
  out_char(out, '}');
}

// The source names of what instructions use and the list lacks, such as library functions.
static void write_other_titles(Out *out, const Page *page) {
  Interner met = {0};
  Out items = out_to_memory(page->arena);
  FOR_EACH(const Entry, entry, page->entries) intern(page->arena, &met, entry->history->name);
  FOR_EACH(const Entry, entry, page->entries) {
    FOR_EACH(const Str, symbol, entry->history->symbols.strings) {
      uint32_t known = met.strings.count;
      if (intern(page->arena, &met, *symbol) < known) continue;
      NameBuffer buffer;
      Str title = source_name(&buffer, *symbol, NAME_QUALIFIED);
      if (str_equal(title, *symbol)) continue;
      begin_item(&items);
      write_text(&items, "[", *symbol);
      write_text(&items, ",", title);
      out_char(&items, ']');
    }
  }
  write_list(out, ",\"otherTitles\":", &items);
}

static void write_index(Out *out, const Page *page, const Bundles *bundles) {
  const Language *language = page->language;
  write_text(out, "{\"file\":", page->file);
  write_text(out, ",\"syntax\":{\"beforeSignature\":", str_of(language->before_signature));
  write_text(out, ",\"afterInstruction\":", str_of(language->after_instruction));
  write_text(out, ",\"labelSigil\":", str_of(language->label_sigil));
  write_text(out, ",\"variableSigil\":",
             str_of(language->labels_share_names ? language->label_sigil : ""));
  out_char(out, '}');
  write_runs(out, page);
  write_other_titles(out, page);
  out_cstr(out, ",\"passes\":{");
  FOR_EACH(const PassSummary, pass, page->passes) {
    write_text(out, pass == page->passes.at ? "" : ",", str_of(pass->name));
    write_text(out, ":", str_of(pass->summary));
  }
  out_cstr(out, "},\"functions\":[");
  Out items = out_to_memory(page->arena);
  for (uint32_t i = 0, bundle = 0; i < page->entries.count; i++) {
    bundle += i == bundles->starts.at[bundle + 1];
    if (i) out_char(out, ',');
    write_entry(out, &page->entries.at[i], bundle, &items);
  }
  out_cstr(out, "]}");
}

static void write_data(Out *out, const char *id, uint32_t number, Arena *scratch, const Out *json) {
  out_printf(out, "<script type=\"text/plain\" id=\"%s-%u\">", id, number);
  write_compressed(out, scratch, out_text(json));
  out_cstr(out, "</script>\n");
}

static void write_modules(Out *out) {
  const char *before = "<script type=\"application/json\" id=\"modules\">{";
  for (const EmbeddedFile *file = embedded_files; file->path; file++) {
    const char *extension = strrchr(file->path, '.');
    if (!str_starts_with(str_of(file->path), STR("web/")) || strcmp(extension, ".js") != 0)
      continue;
    write_text(out, before, str_of(file->path));
    out_char(out, ':');
    json_string_in_html(out, file->text);
    before = ",";
  }
  out_cstr(out, "}</script>\n<script>\n");
  out_str(out, embedded_file("web/boot.js"));
  out_cstr(out, "</script>\n");
}

static void write_bundle(void *job, uint32_t index, Worker *worker) {
  const Bundles *bundles = job;
  Out json = out_to_memory(worker->scratch);
  for (uint32_t i = bundles->starts.at[index]; i < bundles->starts.at[index + 1]; i++) {
    out_char(&json, i == bundles->starts.at[index] ? '[' : ',');
    history_write(&json, bundles->page->entries.at[i].history);
  }
  out_char(&json, ']');
  write_data(worker->out, "bundle", index, worker->spare, &json);
}

// Writes the template up to a marker, and returns what follows that.
static const char *write_until(Out *out, const char *template, const char *marker) {
  const char *found = strstr(template, marker);
  out_str(out, str_between(template, found));
  return found + strlen(marker);
}

void page_write(Out *out, Page *page) {
  FOR_EACH(Entry, entry, page->entries) shown_files_add_history(&page->files, entry->history);
  Bundles bundles = plan_bundles(page);
  const char *rest = write_until(out, embedded_file("web/page.html").at, "<!-- style -->");
  out_cstr(out, "<style>\n");
  out_str(out, embedded_file("web/style.css"));
  out_cstr(out, "</style>");
  rest = write_until(out, rest, "<!-- scripts -->");
  Out json = out_to_memory(page->arena);
  write_index(&json, page, &bundles);
  write_data(out, "index", 0, page->arena, &json);
  write_modules(out);
  parallel_write(out, bundles.starts.count - 1, bundles.bytes / BYTES_PER_WEIGHT, write_bundle,
                 &bundles);
  out_clear(&json);
  shown_files_write(&json, &page->files, page->reads_sources, page->arena);
  write_data(out, "sources", 0, page->arena, &json);
  out_cstr(out, rest);
}
