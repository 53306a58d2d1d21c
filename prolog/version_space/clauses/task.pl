:- module(vs_clause_task,
          [ files_task/5,               % +Files, +Declarations, -Examples, -Bias, -Notes
            new_task/5,                 % +Module, +Declarations, +Examples, -Bias, -Notes
            declarations/2,             % +Given, -Declarations
            signed/3                    % ?Signed, ?Positives, ?Negatives
          ]).
:- use_module(library(apply), [convlist/3, maplist/3, partition/4]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module('../space', [complain/3]).
:- use_module(background, [goal_source/3]).
:- use_module(bias, [new_bias/4, known_setting/2]).
:- use_module(files, [load_task/5]).
:- use_module(messages, []).
:- autoload(assumed, [assumed_modes/4]).

/** <module> From declarations and examples to a bias

Examples are Positives-Negatives. A *note* on how a task was read is assumed(Declaration),
or passed(Text) for something that was passed over.
*/

%!  declarations(+Given, -Declarations) is det.
%
%   Declarations are those that a caller has Given, checked and without their recall.

declarations(Given, Declarations) :-
    must_be(list(ground), Given),
    maplist(declaration, Given, Declarations).

declaration(Given, Declaration) :-
    (   Given =.. [Name, _, Mode],
        memberchk(Name, [modeh, modeb])
    ->  Declaration =.. [Name, Mode]
    ;   Given =.. [Name, _],
        ( memberchk(Name, [modeh, modeb, default]) ; known_setting(Name, _) )
    ->  Declaration = Given
    ;   complain(domain_error(declaration, Given), "give modeh, modeb, max_body or max_vars", [])
    ).

%!  signed(?Signed, ?Positives, ?Negatives) is det.

signed(Signed, Positives, Negatives) :-
    (   nonvar(Signed)
    ->  findall(Atom, member(+Atom, Signed), Positives),
        findall(Atom, member(-Atom, Signed), Negatives)
    ;   findall(+Atom, member(Atom, Positives), Signed, Rest),
        findall(-Atom, member(Atom, Negatives), Rest)
    ).

%!  files_task(+Files, +Declarations, -Examples, -Bias, -Notes) is det.
%
%   The task is that of Files (files.pl). Declarations prevail over theirs.

files_task(Files, Given, Examples, Bias, Notes) :-
    load_task(Files, Module, Read, Examples, Passed),
    append(Given, Read, Declarations0),
    (   Files = [task-_]
    ->  Declarations = Declarations0,
        Missing = []
    ;   % Other tools take a predicate without clauses as false, and their tasks rely on it.
        target(Examples, Label/Count),
        functor(Target, Label, Count),
        partition(undefined(Module, Target), Declarations0, Missing, Declarations)
    ),
    new_task(Module, Declarations, Examples, Bias, Notes0),
    findall(passed(Text),
            (   member(Text, Passed)
            ;   member(modeb(Mode), Missing),
                functor(Mode, Name, Arity),
                format(string(Text), "~q, which the background does not define", [Name/Arity])
            ),
            Notes1),
    append(Notes1, Notes0, All),
    list_to_set(All, Notes).

undefined(Module, Target, modeb(Mode)) :-
    callable(Mode),
    goal_source(Module, Mode, undefined),
    \+ subsumes_term(Target, Mode).

%!  new_task(+Module, +Declarations, +Examples, -Bias, -Notes) is det.
%
%   The background is in Module.

new_task(Module, Declarations0, Positives-Negatives, Bias, Notes) :-
    target(Positives-Negatives, Name/Arity),
    (   member(Declaration, Declarations0),
        mode_declaration(Declaration, _)
    ->  convlist(determined(Name/Arity, Declarations0), Declarations0, Declarations),
        findall(passed(Text), undetermined(Name/Arity, Declarations0, Text), Notes)
    ;   append(Positives, Negatives, Examples),
        assumed_modes(Module, Examples, Modes, Unused),
        append(Modes, Declarations0, Declarations),
        findall(Note,
                (   member(Mode, Modes),
                    Note = assumed(Mode)
                ;   member(Predicate, Unused),
                    format(string(Text), "~q, which cannot be listed; give it a modeb",
                           [Predicate]),
                    Note = passed(Text)
                ),
                Notes)
    ),
    new_bias(Module, Declarations, Positives-Negatives, Bias).

target([]-_, _) :-
    throw(error(task_error(no_positives), _)).
target([First|_]-_, Name/Arity) :-
    (   callable(First)
    ->  functor(First, Name, Arity)
    ;   throw(error(task_error(example(First, 'a predicate')), _))
    ).

mode_declaration(modeh(Mode), Mode).
mode_declaration(modeb(Mode), Mode).
mode_declaration(mode(Mode), Mode).

% Aleph's mode/2 serves head and body, and its determinations choose among the body's modes.
determined(Target, Declarations, Declaration0, Declaration) :-
    (   mode_declaration(Declaration0, Mode),
        callable(Mode)
    ->  functor(Mode, Name, Arity),
        (   Declaration0 = modeh(_)
        ->  ( Name/Arity == Target ; \+ has_head(Target, Declarations) ),
            Declaration = Declaration0
        ;   Declaration0 = mode(_),
            Name/Arity == Target,
            \+ memberchk(determination(Target, Target), Declarations)
        ->  Declaration = modeh(Mode)
        ;   \+ left_out(Target, Declarations, Name/Arity),
            Declaration = modeb(Mode)
        )
    ;   Declaration = Declaration0
    ).

has_head(Name/Arity, Declarations) :-
    functor(Mode, Name, Arity),
    memberchk(modeh(Mode), Declarations).

left_out(Target, Declarations, Predicate) :-
    memberchk(determination(_, _), Declarations),
    \+ memberchk(determination(Target, Predicate), Declarations).

undetermined(Target, Declarations, Text) :-
    member(modeb(Mode), Declarations),
    callable(Mode),
    functor(Mode, Name, Arity),
    left_out(Target, Declarations, Name/Arity),
    format(string(Text), "~q, which has no determination", [Name/Arity]).
