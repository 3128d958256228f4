package dev.twinbook.finance.statement.read;

import dev.twinbook.finance.table.BadFileException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A small part of a streamed XML document, by local names. A missing element is one with no text and no children. */
record XmlElement(String name, int line, String text, String currency, List<XmlElement> children) {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_TEXT_CHARS = 1 << 20;
    static final XmlElement MISSING = new XmlElement("", 0, "", "", List.of());

    /** Reads from a start tag to its end tag. */
    static XmlElement read(XMLStreamReader xml, EntryBound bound) throws XMLStreamException {
        return read(xml, bound, xml.getLocation().getLineNumber(), 0);
    }

    private static XmlElement read(XMLStreamReader xml, EntryBound bound, int line, int depth)
            throws XMLStreamException {
        if (depth > MAX_DEPTH) {
            throw new BadFileException(line, "elements are nested more than " + MAX_DEPTH + " deep");
        }
        String name = xml.getLocalName();
        String currency = xml.getAttributeCount() == 0 ? null : xml.getAttributeValue(null, "Ccy");
        List<XmlElement> children = new ArrayList<>();
        StringBuilder text = null;
        for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                children.add(read(xml, bound, xml.getLocation().getLineNumber(), depth + 1));
            } else if (event == XMLStreamConstants.ENTITY_REFERENCE) {
                throw new BadFileException(line, "XML entities are not allowed");
            } else if ((xml.isCharacters() || event == XMLStreamConstants.CDATA) && children.isEmpty()) {
                text = text == null ? new StringBuilder(xml.getTextLength()) : text;
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                if (text.length() > MAX_TEXT_CHARS) {
                    throw new BadFileException(line, "a text is longer than " + MAX_TEXT_CHARS + " characters");
                }
            }
        }
        String content = text == null ? "" : text.toString().strip();
        bound.keep(line, name.length() + content.length() + (currency == null ? 0 : currency.length()));
        return new XmlElement(name, line, content, currency == null ? "" : currency.strip(), children);
    }

    boolean exists() {
        return !name.isEmpty();
    }

    /** The first element down this path. */
    XmlElement at(String... path) {
        XmlElement reached = this;
        for (String step : path) {
            reached = reached.child(step);
        }
        return reached;
    }

    private XmlElement child(String wanted) {
        for (XmlElement child : children) {
            if (child.name.equals(wanted)) {
                return child;
            }
        }
        return MISSING;
    }

    List<XmlElement> all(String wanted) {
        List<XmlElement> found = new ArrayList<>();
        for (XmlElement child : children) {
            if (child.name.equals(wanted)) {
                found.add(child);
            }
        }
        return found;
    }

    XmlElement or(XmlElement other) {
        return exists() ? this : other;
    }

    /** Its text, or that of the code or date that it wraps. */
    String value() {
        return children.isEmpty() ? text : children.get(0).value();
    }
}
