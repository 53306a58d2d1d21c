:- module(transcript, []).

/** <module> Runs the queries in one file, and compares their answers

    swipl -p library=prolog -g transcript:main -t halt tests/prolog/transcript.pl -- FILE

A query starts a line with `?- `, in a source file's comment or a page's Prolog
block. What follows it, up to a blank line, a fence or the next query, is what it
prints and then all its answers, apart from layout. Variables that start with `_`
are not shown. A query with no answer written has only to succeed.
*/

:- public main/0.

main :-
    current_prolog_flag(argv, Arguments),
    last(Arguments, File),
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "\n", "% ", Lines),
    (   file_name_extension(_, pl, File)
    ->  Code = Lines,
        load(File)
    ;   fenced(Lines, Code),
        user:use_module(library(version_space))
    ),
    phrase(entries(Entries), Code),
    maplist(agrees(File), Entries).

% A module's own exports win over the library's of the same name.
load(File) :-
    user:consult(File),
    (   source_file_property(File, module(Module)),
        Module \== version_space
    ->  module_property(Module, exports(Own)),
        use_module(library(version_space), []),
        module_property(version_space, exports(All)),
        subtract(All, Own, Others),
        user:use_module(library(version_space), Others)
    ;   user:use_module(library(version_space))
    ).

% The lines of a Markdown page's Prolog blocks.
fenced(Lines, Code) :-
    (   append(_, ["```prolog"|Inside], Lines),
        append(Block, ["```"|After], Inside)
    ->  append(Block, [""|Rest], Code),
        fenced(After, Rest)
    ;   Code = []
    ).

entries([Entry|Entries]) -->
    [Line],
    { string_concat("?- ", First, Line) },
    !,
    continuation(Rest),
    { atomic_list_concat([First|Rest], '\n', Entry) },
    entries(Entries).
entries(Entries) -->
    [_],
    !,
    entries(Entries).
entries([]) -->
    [].

continuation([Line|Lines]) -->
    [Line],
    { \+ memberchk(Line, ["", "```"]),
      \+ string_concat("?- ", _, Line)
    },
    !,
    continuation(Lines).
continuation([]) -->
    [].

agrees(File, Entry) :-
    open_string(Entry, In),
    read_term(In, Query, [variable_names(Bindings)]),
    skip(In, 0'\n),                     % a comment may end the query's line
    read_string(In, _, Rest),
    with_output_to(string(Found), run(Query, Bindings)),
    (   Rest == "",
        \+ sub_string(Found, 0, _, _, "ERROR"),
        Found \== "false."
    ->  true
    ;   squeezed(Found, Same),
        squeezed(Rest, Same)
    ->  true
    ;   print_message(error, format("~w:~n?- ~w~nbut the answer is~n~w", [File, Entry, Found]))
    ).

run(Query, Bindings) :-
    exclude([Name=_]>>sub_atom(Name, 0, _, _, '_'), Bindings, Shown),
    catch(( findall(Text, (user:Query, answer(Shown, Text)), Texts),
            (   Texts == []
            ->  format("false.")
            ;   atomic_list_concat(Texts, ' ;\n', Answers),
                format("~w.", [Answers])
            )
          ),
          error(Formal, Context),
          report(error(Formal, Context))).

report(Error) :-
    phrase(prolog:translate_message(Error), Lines),
    print_message_lines(current_output, 'ERROR: ', Lines).

answer([], true) :-
    !.
answer(Bindings, Text) :-
    findall(Part, (member(Name=Value, Bindings), format(string(Part), "~w = ~p", [Name, Value])),
            Parts),
    atomic_list_concat(Parts, ', ', Text).

squeezed(Text, Codes) :-
    string_codes(Text, All),
    exclude([Code]>>code_type(Code, space), All, Codes).
