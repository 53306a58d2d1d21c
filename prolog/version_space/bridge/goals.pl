:- module(version_space_bridge_goals, []).
:- use_module(library(apply), [exclude/3, foldl/5, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../bridge', []).

/** <module> Users' goals, run for Python

Each job runs in a process that ends with it, so nothing here is undone afterwards.
*/

:- public start/0, job/3, one_term/3, value_json/3.

%!  start is det.
%
%   Do once what every copy of this process would otherwise do for itself.

start :-
    (   current_prolog_flag(threads, true)
    ->  set_prolog_gc_thread(false)     % a fork keeps no other thread
    ;   true
    ),
    module_property(version_space_bridge_goals, file(Here)),
    absolute_file_name('../..', Library, [relative_to(Here), file_type(directory)]),
    asserta(user:file_search_path(library, Library)),
    version_space_bridge:strictly(user:use_module(library(version_space))),
    ignore(predicate_property(user:last(_, _), autoload(_))),   % reads the autoloader's index
    set_prolog_flag(encoding, utf8),
    set_stream(user_output, encoding(utf8)),
    set_stream(user_output, buffer(line)),
    prompt(_, '').

%!  job(+Job, +Dropped, -Json:string) is det.
%
%   Job is goal(Text, Folder, Files, Form, Limit, Room). Json lists the first Limit solutions of
%   the goal in Text, once Files are consulted in Folder. It is `null` if they take more than Room
%   characters. Each is an object of values if Form is `data`, or a list of the lines that the top
%   level would write if Form is `text`.
%
%   The job `warm` loads what the library most often autoloads, for the goals that follow.

job(warm, _, "") :-
    version_space:version_space([+[a], -[b]], _, _).
job(goal(Text, Folder, Files, Form, Limit, Room), _, Json) :-
    working_directory(_, Folder),
    call_cleanup(
        ( version_space_bridge:strictly(load_files(user:Files, [])),
          text_goal(Text, Goal, Bindings),
          solutions_json(Goal, Form, Bindings, Limit, Room, Json)
        ),
        forall(member(Stream, [user_output, user_error]), ignore(flushed(Stream)))).

flushed(Stream) :-
    catch(flush_output(Stream), _, fail).

%   The full stop and a leading `?-` are optional. Variables that start with `_` are not reported.

text_goal(Text, Goal, Bindings) :-
    (   one_term(Text, Term, [module(user), variable_names(Named)])
    ->  true
    ;   throw(said("give one goal; to run several, put commas between them"))
    ),
    (   subsumes_term((?- _), Term)
    ->  Term = (?- Goal0)
    ;   Goal0 = Term
    ),
    expand_goal(user:Goal0, Goal),
    exclude(hidden, Named, Bindings).

one_term(Text, Term, Options) :-
    \+ nothing_more(Text),
    term_string(Term, Text, [subterm_positions(Position)|Options]),
    arg(2, Position, End),
    sub_string(Text, End, _, 0, Rest),
    nothing_more(Rest).

% From version 9.3.5, term_string/2 throws on a text with no term. On version 10, an error that
% syntax_errors(quiet) hides also lifts the stack limit.
nothing_more(Text) :-
    split_string(Text, "", " \t\r\n.", [Stripped]),
    setup_call_cleanup(open_string(Stripped, In),
                       catch(read(In, Term), error(syntax_error(_), _), fail),
                       close(In)),
    Term == end_of_file.

hidden(Name=_) :-
    sub_atom(Name, 0, _, _, '_').

solutions_json(Goal, Form, Bindings, Limit, Room, Json) :-
    Left = room(Room),
    catch(findall(Piece, limit(Limit, solution(Goal, Form, Bindings, Left, Piece)), Pieces),
          no_room(Left), true),
    (   var(Pieces)
    ->  Json = null
    ;   joined('[', Pieces, ']', Json)
    ).

solution(Goal, Form, Bindings, Left, Json) :-
    catch(Goal, error(Formal, Context), rethrow(Formal, Context)),
    solution_json(Form, Bindings, Json),
    string_length(Json, Length),
    arg(1, Left, Room0),
    Room is Room0 - Length,
    (   Room >= 0
    ->  nb_setarg(1, Left, Room)
    ;   throw(no_room(_))
    ).

% The message must not blame the catch/3 above, which the user did not write.
rethrow(Formal, Context) :-
    (   subsumes_term(context(system:catch/3, _), Context)
    ->  throw(error(Formal, _))
    ;   throw(error(Formal, Context))
    ).

solution_json(data, Bindings, Json) :-
    variable_names(Bindings, Bindings, Names),
    maplist(member_json(Names), Bindings, Members),
    joined('{', Members, '}', Json).
solution_json(text, Bindings0, Json) :-
    copy_term(Bindings0, Bindings, Constraints),
    variable_names(Bindings-Constraints, Bindings, Names),
    findall(Line, answer_line(Bindings, Constraints, Names, Line), Lines),
    value_json([], Lines, Json).

% A variable that the goal did not name is _1, _2, ...: the same in every run.
variable_names(Term, Bindings, Names) :-
    term_variables(Term, Variables),
    foldl(variable_name, Variables, Others, 1, _),
    append(Bindings, Others, Names).

variable_name(Variable, Name=Variable, Number, Next) :-
    atom_concat('_', Number, Name),
    Next is Number + 1.

member_json(Names, Name=Value, Json) :-
    (   acyclic_term(Value)
    ->  value_json(Names, Value, ValueJson)
    ;   written_json(Names, Value, ValueJson)
    ),
    atomics_to_string(['"', Name, '":', ValueJson], Json).

answer_line(Bindings, _, Names, Line) :-
    member(Name=Value, Bindings),
    written(Names, Value, 699, Text),
    \+ ( var(Value), atom_string(Name, Text) ),
    atomics_to_string([Name, ' = ', Text], Line).
answer_line(_, Constraints, Names, Line) :-
    member(Constraint, Constraints),
    written(Names, Constraint, 999, Line).

value_json(Names, Value, Json) :-
    (   var(Value)
    ->  Json = null
    ;   is_list(Value)
    ->  maplist(value_json(Names), Value, Elements),
        joined('[', Elements, ']', Json)
    ;   integer(Value)
    ->  Json = Value
    ;   float(Value),
        float_class(Value, Class),
        Class \== nan,
        Class \== infinite
    ->  format(string(Json), "~16e", [Value])
    ;   ( atom(Value) ; string(Value) )
    ->  string_json(Value, Json)
    ;   written_json(Names, Value, Json)
    ).

written_json(Names, Term, Json) :-
    written(Names, Term, 1200, Text),
    string_json(Text, Json).

written(Names, Term, Priority, Text) :-
    format(string(Text), "~W",
           [ Term,
             [ quoted(true), spacing(next_argument), numbervars(true), cycles(true), module(user),
               priority(Priority), variable_names(Names)
             ]
           ]).

%   Python's reader takes control characters as they are, but pyswip ends a text at NUL.

string_json(Text, Json) :-
    string_codes(Text, Codes),
    escaped(Codes, Escaped),
    string_codes(Json, [0'"|Escaped]).

escaped([], `"`).
escaped([Code|Codes], Escaped) :-
    (   escape(Code, Escape)
    ->  append(Escape, Rest, Escaped)
    ;   Escaped = [Code|Rest]
    ),
    escaped(Codes, Rest).

escape(0'",  `\\"`).
escape(0'\\, `\\\\`).
escape(0,    `\\u0000`).

joined(Open, Pieces, Close, Json) :-
    commas(Pieces, Close, Parts),
    atomics_to_string([Open|Parts], Json).

commas([], Close, [Close]).
commas([Piece|Pieces], Close, [Piece|Parts]) :-
    (   Pieces == []
    ->  Parts = [Close]
    ;   Parts = [','|Rest],
        commas(Pieces, Close, Rest)
    ).
