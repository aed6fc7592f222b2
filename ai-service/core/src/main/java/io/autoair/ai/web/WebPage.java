package io.autoair.ai.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hc.core5.http.ContentType;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** A page as plain text. */
record WebPage(String url, String title, String text) {
  private static final int LONGEST_TITLE = 200;
  private static final String NOT_CONTENT =
      "script, style, template, noscript, svg, nav, footer, [hidden], [aria-hidden=true]";
  private static final String BLOCKS = "h1, h2, h3, h4, h5, h6, p, pre, div, li, dt, dd, tr";

  static boolean isText(ContentType type) {
    String name = type.getMimeType().toLowerCase(Locale.ROOT);
    return name.startsWith("text/") || name.equals("application/json") || isHtml(type);
  }

  static WebPage of(URI uri, ContentType type, byte[] bytes) throws IOException {
    if (!isHtml(type)) {
      return new WebPage(uri.toString(), "", new String(bytes, type.getCharset(UTF_8)));
    }
    Charset declared = type.getCharset();
    Document page =
        Jsoup.parse(new ByteArrayInputStream(bytes), declared == null ? null : declared.name(), "");
    String title = page.title();
    page.select(NOT_CONTENT).remove();
    Element content =
        Objects.requireNonNullElse(page.selectFirst("main, [role=main]"), page.body());
    content.select(BLOCKS).forEach(block -> block.prependText("\n").appendText("\n"));
    content.select("td, th").forEach(cell -> cell.appendText("\t"));
    String text =
        content
            .wholeText()
            .lines()
            .filter(line -> !line.isBlank())
            .map(String::stripTrailing)
            .collect(Collectors.joining("\n"));
    return new WebPage(
        uri.toString(), title.substring(0, Math.min(title.length(), LONGEST_TITLE)), text);
  }

  private static boolean isHtml(ContentType type) {
    return type.isSameMimeType(ContentType.TEXT_HTML)
        || type.isSameMimeType(ContentType.APPLICATION_XHTML_XML);
  }
}
