import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;

/** An exam, held with documents in a Set of its own. Arguments: a sandbox's folder, the Set, and how many students. */
public final class Exam {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int QUESTIONS = 50;
    private static final int TRIES = 60;

    /** Joins each answer sheet to the key. A sheet counts only if its paper is the one that was handed out. */
    private static final String RESULTS = """
            with sheets as materialized (select document, content::jsonb as sheet from books.documents where document like ?),
                 paper as materialized (select content::jsonb as paper from books.documents where document = ?),
                 key as (select answer, number from books.documents,
                         jsonb_array_elements(content::jsonb) with ordinality as right_one (answer, number) where document = ?)
            select sheet ->> 'student',
                   (select count(*) from jsonb_array_elements(sheet -> 'answers') with ordinality as given (answer, number)
                    join key using (answer, number)) as score
            from sheets, paper where sheet -> 'paper' = paper order by score desc, 1""";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String exam = "exam-" + UUID.randomUUID().toString().substring(0, 8);
    private final JsonNode city;
    private final String token;
    private final String set;

    private Exam(JsonNode sandbox, String set) {
        this.city = sandbox.get("cities").elements().next();
        this.token = sandbox.get("token").asText();
        this.set = set;
    }

    public static void main(String[] arguments) throws Exception {
        Exam exam = new Exam(JSON.readTree(Path.of(arguments[0], "sandbox.json").toFile()), arguments[1]);
        int students = Integer.parseInt(arguments[2]);
        long seq = exam.prepare();
        System.out.println("the teacher has uploaded " + exam.name("paper"));
        long lastSeq = exam.hold(students, seq);
        System.out.println(students + " students have downloaded it at once, and submitted their answers");
        exam.printResults(lastSeq, students);
    }

    private String name(String part) {
        return exam + ":" + part + "@" + set;
    }

    /** Real students would have tokens whose prefixes reach the paper and their own sheet, and not the key. */
    private long prepare() throws Exception {
        List<Integer> numbers = IntStream.rangeClosed(1, QUESTIONS).boxed().toList();
        put(name("key"), numbers.stream().map(n -> n * n).toList());
        return put(
                name("paper"),
                numbers.stream()
                        .map(n -> Map.of("text", "What is the square of " + n + "?", "of", n))
                        .toList());
    }

    private long hold(int students, long paperSeq) throws Exception {
        ExecutorService hall = Executors.newFixedThreadPool(students);
        try {
            List<Callable<Long>> desks = IntStream.rangeClosed(1, students)
                    .<Callable<Long>>mapToObj(student -> () -> sit(student, paperSeq))
                    .toList();
            long lastSeq = 0;
            for (Future<Long> submitted : hall.invokeAll(desks)) {
                lastSeq = Math.max(lastSeq, submitted.get());
            }
            return lastSeq;
        } finally {
            hall.shutdownNow();
        }
    }

    private long sit(int student, long paperSeq) throws Exception {
        JsonNode paper = send(request("/v1/documents/" + name("paper") + "?read=cached&min_seq=" + paperSeq));
        Random luck = new Random(student);
        List<Integer> answers = new ArrayList<>();
        for (JsonNode question : paper) {
            int n = question.get("of").asInt();
            answers.add(luck.nextInt(5) == 0 ? n + n : n * n);
        }
        String who = "student-" + student;
        return put(name("sheet:" + who), Map.of("student", who, "paper", paper, "answers", answers));
    }

    /** With if_version 0 nobody submits twice, and with one id a repeated request does no harm. */
    private long put(String document, Object content) throws Exception {
        Map<String, Object> command = Map.of(
                "id", "put " + document,
                "type", "put_document",
                "document", document,
                "content", JSON.writeValueAsString(content),
                "content_type", "application/json",
                "if_version", 0);
        return send(request("/v1/commands").POST(HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(command))))
                .get("seq")
                .asLong();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(city.at("/http/0").asText() + path))
                .header("Authorization", "Bearer " + token)
                .header("Accept-Encoding", "gzip");
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        for (int tries = 1; ; tries++) {
            HttpResponse<byte[]> response = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            JsonNode body = response.headers().firstValue("Content-Encoding").isPresent()
                    ? JSON.readTree(new GZIPInputStream(new ByteArrayInputStream(response.body())))
                    : JSON.readTree(response.body());
            if (response.statusCode() == 200) {
                return body;
            }
            if (response.headers().firstValue("Retry-After").isEmpty() || tries == TRIES) {
                throw new IOException("HTTP " + response.statusCode() + ": " + body);
            }
            Thread.sleep(1000);
        }
    }

    private void printResults(long lastSeq, int students) throws SQLException, InterruptedException {
        URI postgres = URI.create(city.get("postgres").asText());
        String[] login = postgres.getUserInfo().split(":", 2);
        String url = "jdbc:postgresql://" + postgres.getHost() + ":" + postgres.getPort() + postgres.getPath();
        try (Connection sql = DriverManager.getConnection(url, login[0], login[1]);
                PreparedStatement query = sql.prepareStatement(RESULTS)) {
            awaitTables(sql, lastSeq);
            query.setString(1, exam + ":sheet:%");
            query.setString(2, name("paper"));
            query.setString(3, name("key"));
            ResultSet rows = query.executeQuery();
            int marked = 0;
            while (rows.next()) {
                if (++marked <= 5) {
                    System.out.printf("  %-14s %d of %d%n", rows.getString(1), rows.getInt(2), QUESTIONS);
                }
            }
            System.out.println("SQL has marked " + marked + " of " + students + " sheets");
            System.exit(marked == students ? 0 : 1);
        }
    }

    /** The tables follow the log, and say how far they are. */
    private void awaitTables(Connection sql, long seq) throws SQLException, InterruptedException {
        try (PreparedStatement reached = sql.prepareStatement("select from books.positions where set_name = ? and seq >= ?")) {
            reached.setString(1, set);
            reached.setLong(2, seq);
            for (int tries = 0; tries < 10 * TRIES && !reached.executeQuery().next(); tries++) {
                Thread.sleep(100);
            }
        }
    }
}
