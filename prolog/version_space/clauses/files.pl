:- module(vs_clause_files,
          [ load_task/5,                % +Files, -Module, -Declarations, -Examples, -Passed
            file_terms/4                % +File, +Module, +Kind, -Terms
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- autoload(library(readutil), [read_file_to_string/3]).
:- use_module(background, [answers/3, new_guard/3]).
:- use_module(bias, [known_setting/2]).

/** <module> Loading a task's files

The background gets a module of its own, named for the first file. To load the
task again replaces it, as consult/1 would.
*/

:- thread_local declared/1.

%!  load_task(+Files:pairs, -Module, -Declarations, -Examples, -Passed) is det.
%
%   Each of Files is Role-File, and Examples is Positives-Negatives. Passed lists
%   the settings that mean nothing here. The roles are:
%
%     | task | a background with pos/1 and neg/1 |
%     | background | one without |
%     | examples | pos/1 and neg/1 |
%     | pos, neg | a term for each example |

load_task(Files0, Module, Declarations, Positives-Negatives, Passed) :-
    maplist(absolute, Files0, Files),
    Files = [_-First|_],
    atom_concat('task ', First, Module),
    clear(Module),
    retractall(declared(_)),
    maplist(load_decoded(Module), Files, Plus, Minus),
    append(Plus, Positives),
    append(Minus, Negatives),
    findall(Declaration, retract(declared(Declaration)), All),
    findall(Text, member(passed(Text), All), Passed),
    findall(Declaration, ( member(Declaration, All), Declaration \= passed(_) ), Declarations).

absolute(Given, Role-Path) :-
    must_be(pair, Given),
    Given = Role-File,
    must_be(oneof([task, background, examples, pos, neg]), Role),
    (   atomic(File),
        exists_directory(File)
    ->  throw(error(task_error(folder(File)), _))
    ;   absolute_file_name(File, Path, [access(read), extensions(['', pl])])
    ).

clear(Module) :-
    (   current_module(Module)
    ->  forall(source_file_property(File, load_context(Module, _, _)), unload_own(File)),
        forall(( current_predicate(_, Module:Head),
                 \+ predicate_property(Module:Head, imported_from(_))
               ),
               forget(Module:Head))
    ;   set_module(Module:base(system))
    ),
    op(500, fy, Module:(#)),
    op(200, fy, Module:(?)).

forget(Module:Head) :-
    functor(Head, Name, Arity),
    abolish(Module:Name/Arity).

unload_own(File) :-
    (   source_file_property(File, module(_))
    ->  true
    ;   unload_file(File)
    ).

% Prolog only warns of bytes that it cannot decode, and would take two such names as one.
load_decoded(Module, Role-File, Positives, Negatives) :-
    statistics(warnings, Before),
    load(Module, Role-File, Positives, Negatives),
    (   \+ statistics(warnings, Before),
        read_file_to_string(File, Text, [encoding(utf8)]),
        \+ sub_string(Text, _, _, _, "encoding("),
        split_string(Text, "\n", "", Lines),
        member(Line, Lines),
        split_string(Line, "%", "", [Code|_]),
        sub_string(Code, _, _, _, "\xFFFD\")
    ->  throw(error(task_error(not_utf8(File)), _))
    ;   true
    ).

load(Module, pos-File, Positives, []) :-
    !,
    file_terms(File, Module, any, Positives).
load(Module, neg-File, [], Negatives) :-
    !,
    file_terms(File, Module, any, Negatives).
load(Module, Role-File, Positives, Negatives) :-
    % Asserting is five times as fast as consulting, but only plain clauses allow it.
    (   file_terms(File, Module, plain, Terms)
    ->  (   Role == examples,
            labelled(Terms, Positives, Negatives)
        ->  true
        ;   maplist(add(Module), Terms),
            examples(Role, Module, Positives, Negatives)
        )
    ;   consult_into(Module, File),
        examples(Role, Module, Positives, Negatives)
    ).

%!  file_terms(+File, +Module, +Kind, -Terms) is semidet.
%
%   Kind is `any`, or `plain` to fail at a term that only consulting can load.

file_terms(File, Module, Kind, Terms) :-
    setup_call_cleanup(
        open(File, read, Stream, [encoding(utf8), bom(true)]),
        read_terms(Stream, [module(Module)], Kind, Terms),
        close(Stream)).

read_terms(Stream, Options, Kind, Terms) :-
    read_term(Stream, Term, Options),
    (   Term == end_of_file
    ->  Terms = []
    ;   (   Kind == any
        ->  true
        ;   callable(Term),
            \+ special(Term)
        ),
        Terms = [Term|Rest],
        read_terms(Stream, Options, Kind, Rest)
    ).

special((:- Directive)) :-
    \+ declaration((:- Directive), _),
    \+ ( nonvar(Directive), harmless(Directive) ).
special((?- _)).
special((_ --> _)).
special((_ => _)).
special((Head :- _)) :-
    ( \+ callable(Head) ; special(Head) ).
special(_:_).
special(term_expansion(_, _)).
special(goal_expansion(_, _)).

harmless(style_check(_)).
harmless(discontiguous(_)).

labelled([], [], []).
labelled([Term|Terms], Positives, Negatives) :-
    (   Term = pos(Example)
    ->  Positives = [Example|Rest],
        labelled(Terms, Rest, Negatives)
    ;   Term = neg(Example),
        Negatives = [Example|Rest],
        labelled(Terms, Positives, Rest)
    ).

add(Module, Term) :-
    (   declaration(Term, Declarations)
    ->  maplist(declare, Declarations)
    ;   Term = (:- _)
    ->  true
    ;   assertz(Module:Term)
    ).

declare(Declaration) :-
    assertz(declared(Declaration)).

consult_into(Module, File) :-
    statistics(errors, Before),
    setup_call_cleanup(
        asserta((Module:term_expansion(Term, []) :- expand(Term)), Hook),
        (   style_check(-discontiguous),
            load_files(Module:File, [encoding(utf8)])
        ),
        (   erase(Hook),
            style_check(+discontiguous)
        )),
    (   statistics(errors, Before)
    ->  true
    ;   throw(error(task_error(not_loaded(File)), _))
    ).

:- public expand/1.

expand(Term) :-
    declaration(Term, Declarations),
    maplist(declare, Declarations).

%   A term of a file that is about the search, and not part of the background.

declaration((:- Directive), Declarations) :-
    nonvar(Directive),
    (   Directive = (One, Other)
    ->  declaration((:- One), First),
        declaration((:- Other), Rest),
        append(First, Rest, Declarations)
    ;   directive(Directive, Declarations)
    ).
declaration(modeh(Recall, Mode), Declarations) :-
    directive(modeh(Recall, Mode), Declarations).
declaration(modeb(Recall, Mode), Declarations) :-
    directive(modeb(Recall, Mode), Declarations).
declaration(max_body(Most), [max_body(Most)]).
declaration(max_vars(Most), [max_vars(Most)]).
declaration((Head :- _), [passed(Text)]) :-
    nonvar(Head),
    hook(Head, Text).

directive(modeh(_, Mode), [modeh(Mode)]).
directive(modeb(Recall, Mode), [modeb(Mode)|Passed]) :-
    recall(Recall, Passed).
directive(mode(Recall, Mode), [mode(Mode)|Passed]) :-
    recall(Recall, Passed).
directive(determination(Target, Predicate), [determination(Target, Predicate)]).
directive(set(Name, Value), [Declaration]) :-
    (   atom(Name),
        known_setting(Name, _)
    ->  Declaration =.. [Name, Value]
    ;   Name == clauselength,
        integer(Value)
    ->  Most is Value - 1,
        Declaration = max_body(Most)
    ;   format(string(Text), "~q", [set(Name, Value)]),
        Declaration = passed(Text)
    ).
directive(Directive, [passed(Text)]) :-
    functor(Directive, Name, 1),
    memberchk(Name, [noset, lazy_evaluate, commutative, symmetric, positive_only, abducible]),
    format(string(Text), "~q", [Directive]).

recall(Recall, Passed) :-
    (   integer(Recall)
    ->  Passed = [passed("the recall of modes: every solution counts")]
    ;   Passed = []
    ).

hook(false, "the constraints in false/0").
hook(prune(_), "prune/1").
hook(refine(_, _), "refine/2").

examples(background, _, [], []) :-
    !.
examples(_, Module, Positives, Negatives) :-
    labelled_as(pos, Module, Positives),
    labelled_as(neg, Module, Negatives).

labelled_as(Label, Module, Examples) :-
    Goal =.. [Label, Example],
    (   \+ current_predicate(Label, Module:Goal)
    ->  Examples = []
    ;   predicate_property(Module:Goal, number_of_rules(0))
    ->  findall(Example, Module:Goal, Examples)
    ;   new_guard(Module, 100_000_000, Guard),
        answers(Guard, Goal, Answers),
        findall(Example, member(Goal, Answers), Examples)
    ).
